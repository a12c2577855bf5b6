package org.cascade4j.spark.internal;

import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/**
 * The broadcast task that makes some shards' state, and the owner of that state in each process. Spark closes a
 * broadcast value wherever it drops it, so destroying the broadcast frees the state on every executor that made any.
 */
final class KeptState implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;

    /** By the ID of their maker, and then by shard. */
    private static final Map<String, Map<Integer, Held>> IN_THIS_PROCESS = new ConcurrentHashMap<>();

    private final String id = UUID.randomUUID().toString();
    private final byte[] task;

    /** One shard's state, which one task uses at a time. */
    private static final class Held {
        private @Nullable Object state;

        synchronized void free() {
            if (state instanceof Shards.Resource resource) {
                resource.close();
            }
            state = null;
        }
    }

    KeptState(Shards.Task<?, ?> task) {
        this.task = Serial.bytes(task);
    }

    /** Uses a shard's state, which is made from its parent's if this process lacks it. */
    <R> R use(int shard, Supplier<Object> parent, Function<Object, R> user) {
        Held held = IN_THIS_PROCESS
                .computeIfAbsent(id, unseen -> new ConcurrentHashMap<>())
                .computeIfAbsent(shard, unseen -> new Held());
        synchronized (held) {
            if (held.state == null) {
                held.state = Serial.<Shards.Task<Object, Object>>value(task).run(shard, parent.get());
            }
            return user.apply(held.state);
        }
    }

    @Override
    public void close() {
        Map<Integer, Held> shards = IN_THIS_PROCESS.remove(id);
        if (shards != null) {
            // Spark calls this under its memory manager's lock, which a task that holds a state may be waiting for.
            new Thread(() -> shards.values().forEach(Held::free), "cascade4j-release").start();
        }
    }
}
