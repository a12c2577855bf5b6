package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.bytedeco.javacpp.Pointer;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.junit.jupiter.api.Test;

class CpuPassesTest extends PassesContract {
    @Override
    protected Passes open(Rows rows, Objective objective, Precision precision, int threads) {
        return Engines.open(Engine.CPU, rows, objective, new EngineOptions(precision, threads));
    }

    @Test
    void agreesWithTheNd4jEngineOnRowsThatItCutsIntoBlocks() {
        assertAgreesWithTheNd4jEngine(new Sample(33_000, 1, 1, new Objective(Output.LINEAR, 0)));
    }

    @Test
    void anEpochAllocatesNothingThatGrowsWithTheRows() {
        // The partitions' number is capped, and both sizes are past the cap.
        assertThat(allocatedByEpochs(500_000)).isLessThan(allocatedByEpochs(50_000) + 20_000);
    }

    private long allocatedByEpochs(int rows) {
        Sample sample = new Sample(rows, 3, 2, new Objective(Output.SOFTMAX, 0));

        double[] small = sample.weights(8);
        Candidates pool = sample.pool(2, small, true);
        try (Passes passes = open(sample.rows(), sample.objective(), Precision.FLOAT32, 1)) {
            passes.keepResidual(small, false);
            Runnable epochs = () -> {
                passes.outputs(small, new double[8]);
                passes.candidates(pool);
            };
            epochs.run();
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long heap = threads.getCurrentThreadAllocatedBytes();
            long offHeap = Pointer.totalBytes();
            epochs.run();
            long allocated = threads.getCurrentThreadAllocatedBytes() - heap;
            assertThat(Pointer.totalBytes()).isLessThanOrEqualTo(offHeap);
            return allocated;
        }
    }
}
