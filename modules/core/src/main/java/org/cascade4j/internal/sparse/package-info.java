/** Fits the linear layer that sums up a column of text or of sparse values, before the networks and trees learn from its scores. */
@NullMarked
package org.cascade4j.internal.sparse;

import org.jspecify.annotations.NullMarked;
