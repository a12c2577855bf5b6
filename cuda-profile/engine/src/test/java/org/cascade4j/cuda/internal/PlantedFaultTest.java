package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.BatchRowsContract;
import org.cascade4j.internal.engine.PassesContract;
import org.cascade4j.internal.engine.TreePassContract;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.TreePass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows that the contract, on the stand-in, catches the faults that kernels tend to have. */
@StandIn.Required
class PlantedFaultTest {
    private static PassesContract passes(CudaAccelerator cuda) {
        return new PassesContract() {
            @Override
            protected Passes open(Rows rows, Objective objective, Precision precision, int threads) {
                return cuda.open(rows, objective, new EngineOptions(precision, threads));
            }
        };
    }

    @Test
    void anIndexingFaultIsCaught() {
        PassesContract contract = passes(new CudaAccelerator(
                new Gpu.Setup(StandIn.library("faulty", "libfaulty.so"), Gpu.Setup.NO_CUBLAS, 1 << 20)));
        contract.agreesWithTheNd4jEngineInFloat64(17, 3, 2, Output.LINEAR);
        assertThatThrownBy(() -> contract.agreesWithTheNd4jEngineInFloat64(200, 3, 2, Output.LINEAR))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("close to");
    }

    static List<Arguments> barriers() throws IOException {
        List<Arguments> barriers = new ArrayList<>();
        try (Stream<Path> sources = Files.list(Path.of("src/main/cuda"))) {
            for (Path source : sources.sorted().toList()) {
                List<String> lines = Files.readAllLines(source);
                for (int line = 0; line < lines.size(); line++) {
                    if (lines.get(line).contains("__syncthreads()")) {
                        barriers.add(Arguments.of(source.getFileName().toString(), line + 1));
                    }
                }
            }
        }
        return barriers;
    }

    /** Some blocks take two tiles, and some products have two slices. */
    private static void runContract(String file) {
        CudaAccelerator cuda = StandIn.accelerator(false);
        BatchRowsContract batches = new BatchRowsContract() {
            @Override
            protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
                return cuda.openBatches(rows, objective, options);
            }
        };
        TreePassContract trees = new TreePassContract() {
            @Override
            protected TreePass open(BinnedRows rows, WorkerPool pool) {
                return cuda.openTrees(rows);
            }
        };
        switch (file) {
            case "candidates.cu" -> passes(cuda).agreesWithTheNd4jEngineInFloat64(400, 3, 2, Output.LINEAR);
            case "network.cu" -> {
                passes(cuda).agreesWithTheNd4jEngineInFloat64(400, 3, 2, Output.LINEAR);
                batches.anEpochAgreesWithTheNd4jEngineInFloat64(400, 3, 2, Output.LINEAR);
            }
            case "trees.cu" -> trees.aRangeMayStartAnywhereInTheRingAndItsHistogramsAreExact(8500, 1200);
            default -> batches.aStageIsTheHostsLoopOverPasses(2, List.of(3), 23);
        }
    }

    @Test
    void withEveryBarrierTheSameRunsPass() throws IOException {
        assertThat(barriers()).hasSizeGreaterThan(10);
        runContract("network.cu");
        runContract("update.cu");
        runContract("trees.cu");
    }

    @ParameterizedTest
    @MethodSource("barriers")
    void removingAnyBarrierIsCaught(String file, int line) {
        StandIn.removeBarrier(file, line);
        assertThatThrownBy(() -> runContract(file)).isInstanceOf(AssertionError.class);
    }
}
