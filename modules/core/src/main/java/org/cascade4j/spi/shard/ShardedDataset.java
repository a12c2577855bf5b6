package org.cascade4j.spi.shard;

import org.cascade4j.internal.data.Dataset;

/**
 * A dataset that is too large for one process.
 *
 * @param shards of any sizes, even empty. A group has the same number in all of them
 * @param sample a random sample of all their rows
 * @param sampleRows about the most rows that may be fetched for any one purpose
 */
public record ShardedDataset(Shards<Dataset> shards, Dataset sample, int sampleRows, ShardResources resources) {}
