/** The seams to file formats in modules of their own, and to a table that lies in shards. */
@NullMarked
package org.cascade4j.tabular.spi;

import org.jspecify.annotations.NullMarked;
