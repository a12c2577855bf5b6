package org.cascade4j.spi.shard;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The parts of a table, each of which stays where it is. Work goes to them, and only its results come back. A task
 * must be a pure function of its shard, since a shard that is lost is made again and the task is repeated. For one
 * thread at a time.
 *
 * @param <S> what each shard holds
 */
public interface Shards<S> extends AutoCloseable {
    /** Work on one shard. It and its result may be sent to another process. */
    interface Task<S, R> extends Serializable {
        R run(int shard, S state);
    }

    /** Joins the results of earlier and later shards. It may change and return either. */
    interface Merge<R> extends Serializable {
        R merge(R earlier, R later);
    }

    int count();

    /** Runs the task on every shard, and merges the results in an order that depends only on {@link #count}. */
    <R> R reduce(Task<S, R> task, Merge<R> merge);

    /** Every shard's result, in the shards' order. */
    default <R> List<R> collect(Task<S, R> task) {
        return this.<List<R>>reduce((shard, state) -> new ArrayList<>(List.of(task.run(shard, state))), (all, more) -> {
            all.addAll(more);
            return all;
        });
    }

    /** Shards that hold the task's results, where they were made. The task may run now, or when they are first used. */
    <N> Shards<N> keep(Task<S, N> task);

    /** Lets go of what these shards hold and of all that was kept from them, and closes whatever is a {@link Resource}. */
    @Override
    void close();

    /** State that holds more than heap memory. */
    interface Resource extends AutoCloseable {
        @Override
        void close();
    }
}
