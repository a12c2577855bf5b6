/** The one way from rows to a model. */
@NullMarked
package org.cascade4j.internal.train;

import org.jspecify.annotations.NullMarked;
