package org.cascade4j.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cascade4j.internal.engine.NumericAssertions.assertClose;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.BatchSample;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.Sample;
import org.cascade4j.internal.engine.Sharding;
import org.cascade4j.internal.engine.TreeSample;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spark.LocalSpark;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.shard.Shards;
import org.junit.jupiter.api.Test;

class SparkShardsTest {
    private static final Objective SOFTMAX = new Objective(Output.SOFTMAX, 0);
    private static final AtomicInteger OPEN = new AtomicInteger();

    private static Shards<Integer> shards(int count) {
        return SparkShards.of(
                JavaSparkContext.fromSparkContext(LocalSpark.SESSION.sparkContext())
                        .parallelize(List.<byte[]>of(), count),
                (shard, blocks) -> shard);
    }

    @Test
    void passesOverUnevenAndEmptyPartitionsEqualOneMachines() {
        Sample sample = new Sample(211, 4, 3, SOFTMAX);
        try (Shards<Integer> shards = shards(4);
                Passes sharded = Sharding.passes(shards, sample.rows(), SOFTMAX, Precision.FLOAT64);
                Passes local =
                        Engines.open(Engine.CPU, sample.rows(), SOFTMAX, new EngineOptions(Precision.FLOAT64, 1))) {
            List<double[]> expected = sample.everyPass(local);
            List<double[]> actual = sample.everyPass(sharded);
            IntStream.range(0, expected.size()).forEach(i -> assertClose(actual.get(i), expected.get(i), 1e-11));
        }
    }

    @Test
    void exactStepsWithDropoutEqualOneMachines() {
        BatchSample sample = new BatchSample(83, 4, List.of(4, 3), SOFTMAX);
        try (Shards<Integer> shards = shards(4);
                BatchRows sharded = Sharding.batches(shards, sample.rows(), SOFTMAX, Precision.FLOAT64, 0);
                BatchRows local = Engines.openBatches(
                        Engine.CPU, sample.rows(), SOFTMAX, new EngineOptions(Precision.FLOAT64, 1))) {
            assertClose(afterFiveSteps(sample, sharded), afterFiveSteps(sample, local), 1e-8);
        }
    }

    private static double[] afterFiveSteps(BatchSample sample, BatchRows rows) {
        try (Stage stage = rows.startStage(sample.plan(1, 5, 23), sample.startingWeights(1), 1)) {
            stage.advance(5);
            stage.check();
            return stage.keptWeights().get(0);
        }
    }

    @Test
    void treesOverUnevenAndEmptyPartitionsEqualOneMachines() {
        TreeSample sample = new TreeSample(900, 2, SOFTMAX);
        try (Shards<Integer> shards = shards(4);
                TreePass pass = Sharding.trees(shards, sample.rows(), 1, WorkerPool.CALLER)) {
            for (int start : new int[] {5, 400}) {
                TreePass.Batch batch = new TreePass.Batch(new RowRange(start, 300), 1, 0, 1, 0, 1);
                TreePass.Tree tree = sample.tree(1, 3);
                pass.differentiate(batch);
                assertClose(pass.leafSums(tree.tests()), sample.leafSums(batch, tree.tests()), 1e-6);
                pass.add(tree);
                sample.add(tree);
            }
            RowRange all = new RowRange(0, 900);
            assertThat(pass.sums(all)).isEqualTo(sample.sums(all));
            assertClose(new double[] {pass.loss(all)}, new double[] {sample.loss(all)}, 1e-11);
        }
    }

    @Test
    void manyShardsAreMergedInGroupsAndInOrder() {
        try (Shards<Integer> shards = shards(35)) {
            assertThat(shards.collect((shard, number) -> number))
                    .isEqualTo(IntStream.range(0, 35).boxed().toList());
            assertThat(shards.<String>reduce((shard, number) -> "", (earlier, later) -> "(" + earlier + later + ")"))
                    .as("groups of 16, 16 and 3")
                    .isEqualTo("((" + ("(".repeat(15) + ")".repeat(15)).repeat(2) + ")(()))");
        }
    }

    @Test
    void stateIsMadeOnceAndClosedWithItsShards() throws InterruptedException {
        try (Shards<Integer> shards = shards(3)) {
            Shards<Shards.Resource> kept = shards.keep((shard, number) -> {
                OPEN.incrementAndGet();
                return OPEN::decrementAndGet;
            });
            kept.collect((shard, resource) -> shard);
            kept.collect((shard, resource) -> shard);
            assertThat(OPEN).hasValue(3);
        }
        for (int wait = 0; wait < 600 && OPEN.get() > 0; wait++) {
            Thread.sleep(50);
        }
        assertThat(OPEN).hasValue(0);
    }
}
