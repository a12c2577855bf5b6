package org.cascade4j.spi.shard;

import java.io.Serializable;
import java.util.List;

/**
 * What the work on one shard may use.
 *
 * @param memoryBytes outside the Java heap; 0 for what its machine has
 */
public record ShardResources(int threads, long memoryBytes, Gpus gpus) implements Serializable {
    /** The GPUs that a scheduler has given to the work. To be asked on the thread that runs it. */
    public interface Gpus extends Serializable {
        /** Their numbers among the visible GPUs, from 0. If there are none, the work may take any. */
        List<Integer> assigned();
    }
}
