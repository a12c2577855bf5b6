/** Gradient boosting of oblivious trees. */
@NullMarked
package org.cascade4j.internal.boosting;

import org.jspecify.annotations.NullMarked;
