package org.cascade4j.internal.engine.shard;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.spi.shard.Shards;
import org.cascade4j.tabular.Task;

/** Shards in this process, with a thread for each. */
public final class LocalShards<S> implements Shards<S> {
    private final List<S> states;
    private final List<Shards<?>> kept = new ArrayList<>();

    public LocalShards(List<S> states) {
        this.states = new ArrayList<>(states);
    }

    @Override
    public int count() {
        return states.size();
    }

    @Override
    public <R> R reduce(Task<S, R> task, Merge<R> merge) {
        return run(task, new ConcurrentSkipListMap<>()).stream()
                .reduce(merge::merge)
                .orElseThrow();
    }

    @Override
    public <N> Shards<N> keep(Task<S, N> task) {
        Map<Integer, N> made = new ConcurrentSkipListMap<>();
        try {
            Shards<N> shards = new LocalShards<>(run(task, made));
            kept.add(shards);
            return shards;
        } catch (RuntimeException | Error failure) {
            new LocalShards<>(List.copyOf(made.values())).close();
            throw failure;
        }
    }

    private <R> List<R> run(Task<S, R> task, Map<Integer, R> results) {
        try (WorkerPool pool = new WorkerPool(count())) {
            pool.run(count(), (thread, shard) -> results.put(shard, task.run(shard, states.get(shard))));
        }
        return List.copyOf(results.values());
    }

    @Override
    public void close() {
        kept.forEach(Shards::close);
        for (S state : states) {
            if (state instanceof Resource resource) {
                resource.close();
            }
        }
        states.clear();
    }
}
