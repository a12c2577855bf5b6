/** Rows that lie in several places, such as a cluster's executors or a workstation's GPUs. */
@NullMarked
package org.cascade4j.spi.shard;

import org.jspecify.annotations.NullMarked;
