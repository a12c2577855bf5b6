package org.cascade4j.spi.shard;

import java.io.Serializable;

/**
 * What the work on one shard may use.
 *
 * @param memoryBytes outside the Java heap; 0 for what its machine has
 */
public record ShardResources(int threads, long memoryBytes) implements Serializable {}
