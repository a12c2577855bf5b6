/** Small linear regressions, which find trends and the effects of columns on series. */
@NullMarked
package org.cascade4j.internal.regression;

import org.jspecify.annotations.NullMarked;
