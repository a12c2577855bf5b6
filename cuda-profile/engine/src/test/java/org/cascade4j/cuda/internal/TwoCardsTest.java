package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.engine.BatchSample;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.engine.Sample;
import org.cascade4j.internal.engine.shard.LocalSharing;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.Workload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole runs on a stand-in with two cards, each of which refuses the other's arrays, kernels and stream. */
@StandIn.Required
class TwoCardsTest {
    private static RecordedRun onTwoCards(RecordedRun run) {
        StandIn.set("devices", 2);
        long before = StandIn.get("usedBytes");
        assertThat(StandIn.count(
                        "launchesOnSecondCard", () -> run.with(Setting.GPUS, 2).run(null)))
                .isGreaterThan(100);
        // The first use of a card leaves cuBLAS's workspace on it.
        assertThat((StandIn.get("usedBytes") - before) % (32 << 20)).isZero();
        assertThat(run.model().provenance().engine()).isEqualTo("cuda");
        assertThat(run.warnings).isEmpty();
        return run;
    }

    @ParameterizedTest
    @CsvSource({"AUTO, members", "SDCC, rows", "ACASPER, rows"})
    void twoCardsGrowWhatTheCpuGrows(Algorithm algorithm, String shared) {
        RecordedRun run = onTwoCards(new RecordedRun(algorithm, Engine.CUDA));
        assertThat(run.engineLines).singleElement().asString().endsWith("2 GPUs share the " + shared);
        assertThat(run.lastWeights())
                .containsExactly(
                        new RecordedRun(algorithm, Engine.CPU).run(null).lastWeights(), within(1e-7));
    }

    @Test
    void oneNetworkLearnsOnRowsThatTheCardsShare() {
        RecordedRun run = onTwoCards(oneNetwork(Engine.CUDA));
        assertThat(run.engineLines).singleElement().asString().endsWith("2 GPUs share the rows");
        assertThat(lastError(run)).isCloseTo(lastError(oneNetwork(Engine.CPU).run(null)), withinPercentage(10));
    }

    private static RecordedRun oneNetwork(Engine engine) {
        return new RecordedRun(Algorithm.AUTO, engine).with(Setting.MEMBERS, 1).with(Setting.BATCH_SIZE, 64);
    }

    private static double lastError(RecordedRun run) {
        return run.checkpoints
                .get(run.checkpoints.size() - 1)
                .progress()
                .latest()
                .trainError();
    }

    @Test
    void laterRoundsOnSharedRowsAllocateAndCaptureNothing() {
        StandIn.set("devices", 2);
        CudaAccelerator cuda = StandIn.accelerator(true);
        BatchSample sample = new BatchSample(83, 2, List.of(3), new Objective(Output.SOFTMAX, 0));
        EngineOptions options = new EngineOptions(Precision.FLOAT32, 1);
        try (BatchRows rows = LocalSharing.batches(
                        sample.rows(),
                        Engine.CUDA,
                        2,
                        (card, own) -> cuda.card(card).openBatches(own, sample.objective(), options));
                Stage stage = rows.startStage(sample.plan(2, 200, 8), sample.startingWeights(2), 1)) {
            // A validation graph is captured in its second round.
            for (int round = 0; round < 2; round++) {
                stage.advance(5);
                stage.check();
            }
            long allocations = StandIn.get("allocations");
            long captures = StandIn.get("captures");
            // One round of 50 steps, in which the cards replay their graphs.
            assertThat(StandIn.count("graphLaunches", () -> stage.advance(110))).isGreaterThan(100);
            assertThat(StandIn.get("allocations")).isEqualTo(allocations);
            assertThat(StandIn.get("captures")).isEqualTo(captures).isPositive();
        }
        assertThat(StandIn.get("graphs")).isZero();
    }

    @Test
    void largeBatchesOnSharedRowsStayOnTheCardsBetweenRounds() {
        StandIn.set("devices", 2);
        CudaAccelerator cuda = StandIn.accelerator(true);
        BatchSample sample = new BatchSample(48_000, 2, List.of(1), new Objective(Output.SOFTMAX, 0));
        EngineOptions options = new EngineOptions(Precision.FLOAT32, 1);
        try (BatchRows rows = LocalSharing.batches(
                        sample.rows(),
                        Engine.CUDA,
                        2,
                        (card, own) -> cuda.card(card).openBatches(own, sample.objective(), options));
                Stage stage = rows.startStage(sample.plan(1, 4, 2 * 16_384), sample.startingWeights(1), 1)) {
            // Each card launches its first step, and replays the others.
            assertThat(StandIn.count("graphLaunches", () -> {
                        stage.advance(4);
                        stage.check();
                    }))
                    .isEqualTo(2 * 3);
        }
    }

    private static EngineSession onSecondCard(Sample sample, Workload.Kind kind, int gpus) {
        StandIn.set("devices", 2);
        return new EngineSession(
                Settings.defaults().with(Setting.ENGINE, Engine.CUDA).with(Setting.GPUS, gpus),
                new Workload(kind, sample.rows().size(), new Topology(3, List.of(), 2), 4, 1, Precision.FLOAT32),
                sample.rows(),
                sample.objective(),
                Monitor.NONE,
                () -> List.of(1));
    }

    @Test
    void aTaskUsesOnlyTheCardThatItWasGiven() {
        Sample sample = new Sample(20, 3, 2, new Objective(Output.SOFTMAX, 0));
        try (Passes passes = onSecondCard(sample, Workload.Kind.CANDIDATES, 1).open(sample.rows());
                BatchRows rows = onSecondCard(sample, Workload.Kind.STAGES, 1).openBatches(sample.rows());
                BatchPass pass = rows.newPass(1)) {
            assertThat(StandIn.count("launchesOnSecondCard", () -> sample.everyPass(passes)))
                    .isPositive();
            assertThat(StandIn.count("launchesOnSecondCard", () -> sample.everyNetwork(pass)))
                    .isPositive();
        }
        assertThat(StandIn.get("launchesOnFirstCard")).isZero();
        assertThatThrownBy(() -> onSecondCard(sample, Workload.Kind.STAGES, 2))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("gpus is 2, and the task was given 1");
    }

    @Test
    void aCardThatIsNotThereIsNamed() {
        StandIn.set("devices", 2);
        assertThatThrownBy(() -> new RecordedRun(Algorithm.SDCC, Engine.CUDA)
                        .with(Setting.GPUS, 3)
                        .run(null))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("GPU 3 of 3: finding a GPU");
    }
}
