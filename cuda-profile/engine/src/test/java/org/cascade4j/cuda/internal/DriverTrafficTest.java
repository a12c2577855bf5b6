package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.BatchSample;
import org.cascade4j.internal.engine.NumericAssertions;
import org.cascade4j.internal.engine.Sample;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.Workload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts what the engine asks of the driver and of cuBLAS. */
@StandIn.Required
class DriverTrafficTest {
    private static final Objective OBJECTIVE = new Objective(Output.SOFTMAX, 0);
    private static final EngineOptions OPTIONS = new EngineOptions(Precision.FLOAT32, 1);

    private static BatchSample sample(int rows, int layers) {
        return new BatchSample(rows, 2, List.of(3, 2, 5, 4).subList(0, layers), OBJECTIVE);
    }

    @ParameterizedTest
    @CsvSource({"true, 1, 1", "true, 5, 4", "false, 1, 0", "false, 5, 4"})
    void betweenChecksAStepIsOneCallWithNoCopyAndNoWait(boolean cublas, int members, int layers) {
        BatchSample sample = sample(60, layers);
        try (BatchRows rows = StandIn.accelerator(cublas).openBatches(sample.rows(), OBJECTIVE, OPTIONS);
                Stage stage = rows.startStage(sample.plan(members, 20, 8), sample.startingWeights(members), 1)) {
            // From the very first step, which is launched, and the second, which is captured.
            long waits = StandIn.get("synchronisations");
            assertThat(StandIn.count("copies", () -> stage.advance(3))).isZero();
            assertThat(StandIn.get("synchronisations")).isEqualTo(waits);
            stage.check();

            waits = StandIn.get("synchronisations");
            long copies = StandIn.get("copies");
            long graphs = StandIn.get("graphLaunches");
            // Two more calls enter and leave the context.
            assertThat(StandIn.count("calls", () -> stage.advance(7))).isEqualTo(7 + 2);
            assertThat(StandIn.get("graphLaunches")).isEqualTo(graphs + 7);
            assertThat(StandIn.get("copies")).isEqualTo(copies);
            assertThat(StandIn.get("synchronisations")).isEqualTo(waits);

            // Each member's training and validation sums.
            assertThat(StandIn.count("copiedBytes", stage::check)).isEqualTo(2L * members * Tally.BYTES);
        }
    }

    @Test
    void theMembersShareEveryLaunchAndTheLayersShareNewtonSchulz() {
        assertThat(inFirstStep("calls", 5, 3)).isEqualTo(inFirstStep("calls", 1, 3));
        // A layer adds one product forwards and one backwards.
        assertThat(inFirstStep("cublasProducts", 5, 4)).isEqualTo(inFirstStep("cublasProducts", 5, 1) + 3 * 2);
    }

    private static long inFirstStep(String count, int members, int layers) {
        BatchSample sample = sample(60, layers);
        try (BatchRows rows = StandIn.accelerator(true).openBatches(sample.rows(), OBJECTIVE, OPTIONS);
                Stage stage = rows.startStage(sample.plan(members, 1, 8), sample.startingWeights(members), 1)) {
            return StandIn.count(count, () -> stage.advance(1));
        }
    }

    @Test
    void theLargestDeltaTakesOneAtomicUpdateForEachBlockOfAMembersRows() {
        BatchSample sample = sample(900, 1);
        try (BatchRows rows = StandIn.accelerator(true).openBatches(sample.rows(), OBJECTIVE, OPTIONS);
                Stage stage = rows.startStage(sample.plan(2, 1, 600), sample.startingWeights(2), 1)) {
            stage.advance(1);
            stage.check();
        }
        assertThat(StandIn.get("atomicMaxima")).isEqualTo(2 * Sizes.parts(600, Device.THREADS));
    }

    @Test
    void whatCrossesInAPassDoesNotGrowWithTheRows() {
        assertThat(bytesCopiedByPasses(1200)).isEqualTo(bytesCopiedByPasses(400));
    }

    private static long bytesCopiedByPasses(int rows) {
        Sample sample = new Sample(rows, 3, 2, OBJECTIVE);
        try (Passes passes = StandIn.accelerator(true).open(sample.rows(), OBJECTIVE, OPTIONS)) {
            return StandIn.count("copiedBytes", () -> sample.everyPass(passes));
        }
    }

    @Test
    void whatCrossesInAWholeNetworkEpochDoesNotGrowWithTheRows() {
        assertThat(inEveryNetwork("copiedBytes", 1200, 3)).isEqualTo(inEveryNetwork("copiedBytes", 400, 3));
    }

    @Test
    void anEpochTakesTheFusedKernelUnlessItsRowsAreTooWide() {
        assertThat(inEveryNetwork("cublasProducts", 300, 3)).isZero();
        assertThat(inEveryNetwork("cublasProducts", 300, 500)).isPositive();
    }

    private static long inEveryNetwork(String count, int rows, int inputs) {
        Sample sample = new Sample(rows, inputs, 2, OBJECTIVE);
        try (BatchRows loaded = StandIn.accelerator(true).openBatches(sample.rows(), OBJECTIVE, OPTIONS);
                BatchPass pass = loaded.newPass(1)) {
            return StandIn.count(count, () -> sample.everyNetwork(pass));
        }
    }

    @Test
    void aFeatureCrossesOnceHoweverManyInputsItHas() {
        long forMoreRows = bytesCopiedByLoading(1280, 0) - bytesCopiedByLoading(640, 0);
        assertThat(bytesCopiedByLoading(1280, 40) - bytesCopiedByLoading(640, 40))
                .isEqualTo(forMoreRows)
                .isPositive();
    }

    private static long bytesCopiedByLoading(int rows, int ramps) {
        return StandIn.count(
                "copiedBytes",
                () -> StandIn.accelerator(false)
                        .openBatches(CudaEncodingTest.rows(rows, ramps), OBJECTIVE, OPTIONS)
                        .close());
    }

    @Test
    void onlyTheModulesOfTheWorkAreLoaded() {
        CudaAccelerator cuda = StandIn.accelerator(true);
        assertThat(StandIn.count("modules", cuda::whyUnavailable)).isZero();
        Topology topology = new Topology(1, List.of(), 1);
        Sample sample = new Sample(5, 1, 1, OBJECTIVE);
        try (BatchRows rows = cuda.openBatches(sample.rows(), OBJECTIVE, OPTIONS);
                BatchPass pass = rows.newPass(1)) {
            assertThat(StandIn.count("modules", () -> sample.epoch(pass, topology, new double[2], null)))
                    .isOne();
        }
        assertThat(StandIn.get("cublasProducts")).isZero();
        assertThat(StandIn.count("modules", () -> inFirstStep("calls", 1, 1))).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 9})
    void tf32IsUsedOnlyWhenAskedForOnACardThatHasIt(int major) {
        StandIn.set("major", major);
        CudaAccelerator cuda = StandIn.accelerator(true);
        double[] exact = gradient(cuda, new EngineOptions(Precision.FLOAT64, 1, true));
        NumericAssertions.assertClose(gradient(cuda, OPTIONS), exact, 1e-5);
        assertThat(StandIn.get("tf32Products")).isZero();
        NumericAssertions.assertClose(gradient(cuda, new EngineOptions(Precision.FLOAT32, 1, true)), exact, 1e-2);
        assertThat(StandIn.get("tf32Products") > 0).isEqualTo(major >= 8);
    }

    private static double[] gradient(CudaAccelerator cuda, EngineOptions options) {
        BatchSample sample = sample(20, 1);
        double[] gradient = new double[sample.topology().parameters()];
        try (BatchRows rows = cuda.openBatches(sample.rows(), OBJECTIVE, options);
                BatchPass pass = rows.newPass(1)) {
            pass.run(sample.topology(), sample.weights(0), gradient, new RowRange(0, 20), Dropout.NONE);
        }
        return gradient;
    }

    @Test
    void theEstimateCoversEveryMembersMemoryAndOneCopyOfTheRows() {
        Topology start = BatchSample.network(300, List.of(), List.of(), 2);
        BatchSample sample = new BatchSample(400, BatchSample.network(300, List.of(), List.of(16, 16), 2), OBJECTIVE);
        long[] used = new long[2];
        for (int members : new int[] {1, 6}) {
            long before = StandIn.get("usedBytes");
            StandIn.set("peakBytes", 0);
            try (BatchRows rows = StandIn.accelerator(false).openBatches(sample.rows(), OBJECTIVE, OPTIONS);
                    Stage stage = rows.startStage(sample.plan(members, 1, 400), sample.startingWeights(members), 1)) {
                stage.advance(1);
                stage.check();
            }
            used[members / 6] = StandIn.get("peakBytes") - before;
            Workload job = new Workload(Workload.Kind.STAGES, 400, start, 32, members, Precision.FLOAT32);
            assertThat(MemoryEstimate.bytes(job, Gpu.Setup.usual().chunkBytes()))
                    .isBetween(used[members / 6], 3 * used[members / 6]);
        }
        assertThat(used[1]).isBetween(2 * used[0], 5 * used[0]);
    }
}
