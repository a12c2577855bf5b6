/** The seam to a table that lies in shards. */
@NullMarked
package org.cascade4j.tabular.spi;

import org.jspecify.annotations.NullMarked;
