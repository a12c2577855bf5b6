package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.BatchSample;
import org.cascade4j.internal.engine.Sample;
import org.cascade4j.internal.engine.TreeSample;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.engine.Workload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cards, drivers and libraries that fail. */
@StandIn.Required
class DriverFailureTest {
    private static final Objective OBJECTIVE = new Objective(Output.SOFTMAX, 0);
    private static final EngineOptions OPTIONS = new EngineOptions(Precision.FLOAT32, 1);

    @ParameterizedTest
    @CsvSource({
        "devices, 0, no CUDA-capable device",
        "major, 6, has compute capability 6.5",
        "driverVersion, 12000, 'too old: it runs CUDA 12.0, and driver 535'"
    })
    void anObstacleIsNamed(String property, long value, String reason) {
        StandIn.set(property, value);
        assertThat(StandIn.accelerator(true).whyUnavailable().orElseThrow()).contains(reason);
    }

    @Test
    void aMissingDriverIsNamed() {
        assertThat(new CudaAccelerator(new Gpu.Setup("libcuda-absent.so.1", null, 1))
                        .whyUnavailable()
                        .orElseThrow())
                .startsWith("no NVIDIA driver");
    }

    @Test
    void aJobThatIsTooLargeIsRefusedWithItsSize() {
        Workload job = new Workload(
                Workload.Kind.STAGES, 100_000_000, new Topology(20, List.of(), 1), 64, 4, Precision.FLOAT32);
        assertThat(StandIn.accelerator(false).whyUnavailable(job).orElseThrow())
                .startsWith("the job needs 10.1 GB at max_units 64 with 4 members, and the CPU stand-in has");
    }

    @ParameterizedTest
    @CsvSource({
        "driverVersion, 12020, products by libcublas.so.12",
        "cublasStarts, 0, built-in kernel (libcublas.so.12: starting cuBLAS failed with cuBLAS status 1; libcublas.so.11",
        "cublasIsRight, 0, built-in kernel (libcublas.so.12: it gave a wrong answer to a test; libcublas.so.11"
    })
    void theNewestCublasThatWorksIsTaken(String property, long value, String expected) {
        StandIn.set(property, value);
        assertThat(StandIn.accelerator(true).describe(Workload.Kind.STAGES)).contains(expected);
    }

    @Test
    void cublas13IsTriedOnlyUnderADriverThatRunsIt() {
        assertThat(Cublas.libraries(new Card(0, "", 9, 0, 1, 1, 13000)))
                .containsExactly("libcublas.so.13", "libcublas.so.12", "libcublas.so.11");
        assertThat(Cublas.libraries(new Card(0, "", 9, 0, 1, 1, 12080))).startsWith("libcublas.so.12");
    }

    @Test
    void aFailureOfAnyCallOfThePassesIsReportedAndFreesTheMemory() {
        CudaAccelerator cuda = StandIn.accelerator(true);
        Sample sample = new Sample(5, 1, 1, OBJECTIVE);
        failEachCall(() -> {
            try (Passes passes = cuda.open(sample.rows(), OBJECTIVE, OPTIONS)) {
                sample.everyPass(passes);
            }
        });
    }

    @Test
    void aFailureOfAnyCallOfAWholeNetworkEpochIsReportedAndFreesTheMemory() {
        CudaAccelerator cuda = StandIn.accelerator(true);
        // The wide row takes matrix products. They end by queueing a clearing, whose failure only a later call reports.
        List<Sample> samples = List.of(new Sample(1, 130, 1, OBJECTIVE), new Sample(5, 1, 1, OBJECTIVE));
        failEachCall(() -> {
            for (Sample sample : samples) {
                try (BatchRows rows = cuda.openBatches(sample.rows(), OBJECTIVE, OPTIONS);
                        BatchPass pass = rows.newPass(1)) {
                    Topology topology = new Topology(sample.rows().inputs(), List.of(1), 1);
                    double[] weights = new double[topology.connections()];
                    sample.epoch(pass, topology, weights, weights.clone());
                }
            }
        });
    }

    @Test
    void aFailureOfAnyCallOfAStageIsReportedAndFreesTheMemory() {
        CudaAccelerator cuda = StandIn.accelerator(true);
        BatchSample sample = new BatchSample(9, 1, List.of(1), OBJECTIVE);
        failEachCall(() -> {
            try (BatchRows rows = cuda.openBatches(sample.rows(), OBJECTIVE, OPTIONS);
                    Stage stage = rows.startStage(sample.plan(1, 3, 4), sample.startingWeights(1), 1)) {
                stage.advance(3);
                stage.check();
                stage.keptWeights();
            }
        });
    }

    @Test
    void aFailureOfAnyCallOfBoostingIsReportedAndFreesTheMemory() {
        CudaAccelerator cuda = StandIn.accelerator(true);
        TreeSample sample = new TreeSample(5, 2, OBJECTIVE);
        TreePass.Tree tree = sample.tree(0, 1);
        RowRange all = new RowRange(0, 5);
        TreePass.Level level = new TreePass.Level(new int[] {1}, 1, 1, List.of(), true);
        failEachCall(() -> {
            try (TreePass pass = cuda.openTrees(sample.rows())) {
                for (int output = 0; output < 2; output++) {
                    pass.differentiate(new TreePass.Batch(all, 0, output, 1, 0, 1));
                    pass.histograms(level, new long[1][level.length()]);
                    pass.leafSums(tree.tests());
                    pass.add(tree);
                }
                pass.loss(all);
                pass.sums(all);
            }
        });
    }

    private static void failEachCall(Runnable work) {
        work.run();
        long used = StandIn.get("usedBytes");
        long calls = -StandIn.count("callsUntilFailure", work);
        assertThat(calls).isGreaterThan(50);
        for (long call = 0; call < calls; call++) {
            StandIn.set("callsUntilFailure", call);
            assertThatThrownBy(work::run).as("call %d", call).isInstanceOf(DeviceException.class);
            assertThat(StandIn.get("usedBytes")).isEqualTo(used);
            assertThat(StandIn.get("graphs")).isZero();
        }
    }
}
