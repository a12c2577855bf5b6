/** File formats, each read one row of cells at a time. */
@NullMarked
package org.cascade4j.tabular.internal.read;

import org.jspecify.annotations.NullMarked;
