/** Rows as numbers, and views of them. */
@NullMarked
package org.cascade4j.internal.data;

import org.jspecify.annotations.NullMarked;
