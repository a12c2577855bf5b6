/** Cells that are many (key, value) pairs, such as a text's tokens, and the linear scores that sum them up. The Java export holds this source. */
@NullMarked
package org.cascade4j.internal.model.sparse;

import org.jspecify.annotations.NullMarked;
