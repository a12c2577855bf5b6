/** The seam to rows that lie in shards. */
@NullMarked
package org.cascade4j.spi.shard;

import org.jspecify.annotations.NullMarked;
