/** A model as one file of C99. */
@NullMarked
package org.cascade4j.export.internal.c;

import org.jspecify.annotations.NullMarked;
