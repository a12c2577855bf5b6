/** Shares a prediction out among the columns of its row. No promise to users. */
@NullMarked
package org.cascade4j.spi.explain;

import org.jspecify.annotations.NullMarked;
