/** Not API: anything under this package may change in any release. */
@NullMarked
package org.cascade4j.tabular.internal;

import org.jspecify.annotations.NullMarked;
