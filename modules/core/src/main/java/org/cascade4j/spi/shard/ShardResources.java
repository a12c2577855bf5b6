package org.cascade4j.spi.shard;

import java.io.Serializable;
import org.cascade4j.spi.engine.MemoryBudget;

/**
 * What the work on one shard may use.
 *
 * @param memoryBytes outside the Java heap; 0 for what its machine has
 */
public record ShardResources(int threads, long memoryBytes) implements Serializable {
    /** To be asked where the shard is. */
    public long availableBytes() {
        return memoryBytes > 0 ? memoryBytes : MemoryBudget.available();
    }
}
