/** Shapley values of a model. */
@NullMarked
package org.cascade4j.internal.model.explain;

import org.jspecify.annotations.NullMarked;
