/** Rows of typed columns, and how they are split. No promise to users. */
@NullMarked
package org.cascade4j.spi.data;

import org.jspecify.annotations.NullMarked;
