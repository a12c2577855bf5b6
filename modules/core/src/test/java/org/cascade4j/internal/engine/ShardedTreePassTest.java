package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.cascade4j.Output;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.shard.Shards;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("serial") // Its tasks never leave the process.
class ShardedTreePassTest extends TreePassContract {
    private static final Objective SQUARED = new Objective(Output.LINEAR, 0);

    /** Of a {@link TreeSample} with one output. */
    private static final int ROW_BYTES = 40;

    @Override
    protected TreePass open(BinnedRows rows, WorkerPool pool) {
        return Sharding.trees(Sharding.here(), rows, 1000 * ROW_BYTES, pool);
    }

    /** Counts its round trips. If it is forgetful, each of them finds all that was kept lost, and makes it again. */
    private record Watched<S>(Shards<Integer> numbers, Task<Integer, S> maker, List<Shards<S>> made, Watch watch)
            implements Shards<S> {
        @Override
        public int count() {
            return numbers.count();
        }

        @Override
        public <R> R reduce(Task<S, R> task, Merge<R> merge) {
            watch.trips().incrementAndGet();
            if (watch.forgetful() || made.isEmpty()) {
                made.add(numbers.keep(maker));
            }
            return made.get(made.size() - 1).reduce(task, merge);
        }

        @Override
        public <N> Shards<N> keep(Task<S, N> task) {
            return new Watched<>(
                    numbers, (shard, number) -> task.run(shard, maker.run(shard, number)), new ArrayList<>(), watch);
        }

        @Override
        public void close() {
            numbers.close();
        }
    }

    private record Watch(AtomicInteger trips, boolean forgetful) {
        Shards<Integer> shards() {
            return new Watched<>(Sharding.here(), (shard, number) -> number, new ArrayList<>(), this);
        }
    }

    /** Thirty trees, each on the next hundred rows. */
    private static void boost(TreePass pass, TreeSample sample) {
        for (int start = 0; start < 3000; start += 100) {
            TreePass.Batch batch = new TreePass.Batch(new RowRange(start, 100), 0, 0, 1, start, 1);
            TreePass.Tree tree = sample.tree(0, 3);
            assertThat(pass.differentiate(batch)).isEqualTo(sample.totals(batch));
            assertThat(pass.leafSums(tree.tests())).isEqualTo(sample.leafSums(batch, tree.tests()));
            pass.add(tree);
            sample.add(tree);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 30", "1050, 3", "3500, 1"})
    void oneRoundTripServesAllTheBatchesOfAWindow(int windowRows, int fetches) {
        TreeSample sample = new TreeSample(3500, 1, SQUARED);
        Watch watch = new Watch(new AtomicInteger(), false);
        try (TreePass pass = Sharding.trees(watch.shards(), sample.rows(), windowRows * ROW_BYTES, WorkerPool.CALLER)) {
            watch.trips().set(0);
            boost(pass, sample);
            assertThat(watch.trips()).hasValue(fetches);
            RowRange heldOut = new RowRange(3000, 500);
            assertThat(pass.loss(heldOut)).isCloseTo(sample.loss(heldOut), withinPercentage(1e-9));
            assertThat(watch.trips()).hasValue(windowRows == 3500 ? fetches : fetches + 1);
        }
    }

    @Test
    void shardsThatAreLostBetweenAnyTwoRoundTripsChangeNothing() {
        TreeSample sample = new TreeSample(3500, 1, SQUARED);
        RowRange all = new RowRange(0, 3500);
        Shards<Integer> shards = new Watch(new AtomicInteger(), true).shards();
        try (TreePass pass = Sharding.trees(shards, sample.rows(), 500 * ROW_BYTES, WorkerPool.CALLER)) {
            boost(pass, sample);
            assertThat(pass.sums(all)).isEqualTo(sample.sums(all));
        }
    }
}
