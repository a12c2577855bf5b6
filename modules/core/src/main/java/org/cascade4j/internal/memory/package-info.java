/** Ownership of the INDArrays that the engines allocate. */
@NullMarked
package org.cascade4j.internal.memory;

import org.jspecify.annotations.NullMarked;
