package org.cascade4j.spark.internal;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The partitions of a cached RDD as {@link Shards}. Kept state lives in the executor that the partition's tasks run
 * in. An executor that lacks it makes it from the partition, so Spark's own retries and lineage are all the recovery
 * there is.
 */
public final class SparkShards<S> implements Shards<S> {
    /** Results are merged in groups of this many, on the executors, until the driver has no more than this to fetch. */
    private static final int GROUP = 16;

    /** A task larger than this is broadcast apart from its job, so that it can be dropped at once. */
    private static final int MAX_INLINE_BYTES = 100_000;

    private final JavaRDD<byte[]> blocks;
    private final Chain chain;
    private final List<Shards<?>> kept = new ArrayList<>();
    private boolean closed;

    /** How a shard's state comes from its partition: by the reader, and then by each link in turn. */
    private record Chain(Task<Iterator<byte[]>, ?> reader, List<Broadcast<KeptState>> links) implements Serializable {
        <R> R use(int shard, Iterator<byte[]> partition, Function<Object, R> user) {
            if (links.isEmpty()) {
                return user.apply(reader.run(shard, partition));
            }
            Chain parent = new Chain(reader, links.subList(0, links.size() - 1));
            return links.get(links.size() - 1)
                    .value()
                    .use(shard, () -> parent.use(shard, partition, state -> state), user);
        }
    }

    /** A refusal comes back as a result, since Spark would repeat a task that threw it, and then bury its message. */
    private record Outcome<R>(@Nullable R value, @Nullable InvalidInputException refusal) implements Serializable {}

    private interface Parcel extends Supplier<byte[]>, Serializable {}

    private SparkShards(JavaRDD<byte[]> blocks, Chain chain) {
        this.blocks = blocks;
        this.chain = chain;
    }

    /** Caches the blocks until the shards are closed. The reader's result serves one task, and is not kept. */
    public static <S> Shards<S> of(JavaRDD<byte[]> blocks, Task<Iterator<byte[]>, S> reader) {
        return new SparkShards<>(blocks.persist(StorageLevel.MEMORY_AND_DISK()), new Chain(reader, List.of()));
    }

    private JavaSparkContext context() {
        return JavaSparkContext.fromSparkContext(blocks.context());
    }

    @Override
    public int count() {
        return blocks.getNumPartitions();
    }

    @Override
    public <R> R reduce(Task<S, R> task, Merge<R> merge) {
        byte[] bytes = Serial.bytes(task);
        Broadcast<byte[]> broadcast =
                bytes.length > MAX_INLINE_BYTES ? context().broadcast(bytes) : null;
        try {
            JavaPairRDD<Integer, byte[]> results =
                    run(blocks, chain, broadcast == null ? () -> bytes : broadcast::value);
            for (int count = count(); count > GROUP; count = (count - 1) / GROUP + 1) {
                results = mergeGroups(results, (count - 1) / GROUP + 1, merge);
            }
            Outcome<R> outcome = inOrder(SparkJobs.run(results::collect), merge);
            if (outcome.refusal() != null) {
                throw outcome.refusal();
            }
            return requireNonNull(outcome.value());
        } finally {
            destroy(broadcast);
        }
    }

    private static JavaPairRDD<Integer, byte[]> run(JavaRDD<byte[]> blocks, Chain chain, Parcel parcel) {
        return JavaPairRDD.fromJavaRDD(blocks.mapPartitionsWithIndex(
                (shard, partition) -> {
                    Task<Object, Object> task = Serial.value(parcel.get());
                    Outcome<Object> outcome;
                    try {
                        outcome = new Outcome<>(chain.use(shard, partition, state -> task.run(shard, state)), null);
                    } catch (InvalidInputException refusal) {
                        outcome = new Outcome<>(null, refusal);
                    }
                    return List.of(new Tuple2<>(shard, Serial.bytes(outcome))).iterator();
                },
                false));
    }

    private static <R> JavaPairRDD<Integer, byte[]> mergeGroups(
            JavaPairRDD<Integer, byte[]> results, int groups, Merge<R> merge) {
        return results.groupBy(result -> result._1() / GROUP, groups)
                .mapValues(group -> Serial.bytes(inOrder(group, merge)));
    }

    private static <R> Outcome<R> inOrder(Iterable<Tuple2<Integer, byte[]>> results, Merge<R> merge) {
        Map<Integer, byte[]> sorted = new TreeMap<>();
        results.forEach(result -> sorted.put(result._1(), result._2()));
        return sorted.values().stream()
                .<Outcome<R>>map(Serial::value)
                .reduce((earlier, later) -> earlier.value() == null
                        ? earlier
                        : later.value() == null
                                ? later
                                : new Outcome<>(merge.merge(earlier.value(), later.value()), null))
                .orElseThrow();
    }

    @Override
    public <N> Shards<N> keep(Task<S, N> task) {
        List<Broadcast<KeptState>> links = new ArrayList<>(chain.links());
        links.add(context().broadcast(new KeptState(task)));
        Shards<N> shards = new SparkShards<>(blocks, new Chain(chain.reader(), links));
        kept.add(shards);
        return shards;
    }

    private void destroy(@Nullable Broadcast<?> broadcast) {
        if (broadcast != null && !blocks.context().isStopped()) {
            broadcast.destroy();
        }
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        kept.forEach(Shards::close);
        if (!chain.links().isEmpty()) {
            destroy(chain.links().get(chain.links().size() - 1));
        } else if (!blocks.context().isStopped()) {
            blocks.unpersist(false);
        }
    }
}
