package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.PassesContract;
import org.cascade4j.internal.engine.Sample;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.network.Topology;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only the stand-in can show: a planted fault, the traffic, and cards and drivers that fail. */
class StandInTest {
    private static final String LIBRARY =
            Path.of("target/stand-in/libcuda.so.1").toAbsolutePath().toString();
    private static final Controls CONTROLS = Native.load(LIBRARY, Controls.class);
    private static final Objective OBJECTIVE = new Objective(Output.SOFTMAX, 0);

    interface Controls extends Library {
        void standInSet(String name, long value);

        long standInUsedBytes();

        long standInCopiedBytes();
    }

    @AfterEach
    void restoreTheCard() {
        Map.of("devices", 1L, "major", 7L, "ptx", 1L, "memory", 1L << 31, "callsUntilFailure", -1L)
                .forEach(CONTROLS::standInSet);
    }

    @Test
    void theContractCatchesAnIndexingFault() {
        CudaAccelerator faulty = new CudaAccelerator(
                Path.of("target/faulty/libcuda.so.1").toAbsolutePath().toString());
        PassesContract contract = new PassesContract() {
            @Override
            protected Passes open(Rows rows, Objective objective, Precision precision, int threads) {
                return faulty.open(rows, objective, precision);
            }
        };
        contract.agreesWithTheNd4jEngineInFloat64(17, 3, 2, Output.LINEAR);
        assertThatThrownBy(() -> contract.agreesWithTheNd4jEngineInFloat64(1237, 7, 5, Output.LINEAR))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("close to");
    }

    @ParameterizedTest
    @CsvSource({
        "devices, 0, no CUDA-capable device",
        "major, 6, has compute capability 6.5",
        "ptx, 0, too old: it runs CUDA 11.4",
        "memory, 100, an array needs"
    })
    void anObstacleIsNamed(String fact, long value, String reason) {
        CONTROLS.standInSet(fact, value);
        assertThat(new CudaAccelerator(LIBRARY).obstacle().orElseThrow()).contains(reason);
    }

    @Test
    void aMissingDriverIsNamed() {
        assertThat(new CudaAccelerator("libcuda-absent.so.1").obstacle().orElseThrow())
                .startsWith("no NVIDIA driver");
    }

    @ParameterizedTest
    @CsvSource({
        "1000, CPU, too small",
        "1000000, CUDA, Engine: cuda",
        "100000000, CPU, 'needs 10.2 GB, and the CPU stand-in has 2.1 GB free'"
    })
    void autoTakesTheGpuForALargeJobThatFits(long rows, Engine expected, String why) {
        List<String> said = new ArrayList<>();
        assertThat(Engines.choose(
                        Engine.AUTO, Workload.of(rows, new Topology(20, List.of(), 1), Precision.FLOAT32), said::add))
                .isEqualTo(expected);
        assertThat(said).singleElement().asString().contains(why);
    }

    @Test
    void whatCrossesInAPassDoesNotGrowWithTheRows() {
        assertThat(bytesCopiedByPasses(3000)).isEqualTo(bytesCopiedByPasses(500));
    }

    private static long bytesCopiedByPasses(int rows) {
        Sample sample = new Sample(rows, 3, 2, OBJECTIVE);
        try (Passes passes = new CudaAccelerator(LIBRARY).open(sample.rows(), OBJECTIVE, Precision.FLOAT32)) {
            long before = CONTROLS.standInCopiedBytes();
            sample.everyPass(passes, true);
            return CONTROLS.standInCopiedBytes() - before;
        }
    }

    @Test
    void aFailureOfAnyCallIsReportedAndFreesTheMemory() {
        CudaAccelerator cuda = new CudaAccelerator(LIBRARY);
        Sample sample = new Sample(5, 1, 1, OBJECTIVE);
        Runnable run = () -> {
            try (Passes passes = cuda.open(sample.rows(), OBJECTIVE, Precision.FLOAT32)) {
                sample.everyPass(passes, true);
            }
        };
        run.run();
        for (int calls = 0; calls < 90; calls++) {
            CONTROLS.standInSet("callsUntilFailure", calls);
            assertThatThrownBy(run::run).isInstanceOf(DeviceException.class).hasMessageContaining("CUDA error 999");
            assertThat(CONTROLS.standInUsedBytes()).isZero();
        }
    }
}
