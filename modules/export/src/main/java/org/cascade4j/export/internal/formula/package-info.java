/** A small model as equations in its columns' own names and units. */
@NullMarked
package org.cascade4j.export.internal.formula;

import org.jspecify.annotations.NullMarked;
