package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.bytedeco.javacpp.Pointer;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.junit.jupiter.api.Test;

class CpuBatchRowsTest extends BatchRowsContract {
    @Override
    protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
        return Engines.openBatches(Engine.CPU, rows, objective, options);
    }

    @Test
    void anEpochOfMoreTilesThanARoundAgreesWithTheNd4jEngine() {
        anEpochAgreesWithTheNd4jEngineInFloat64(33_000, 1, 1, Output.LINEAR);
    }

    @Test
    void anEpochAllocatesNothingForEachTile() {
        assertThat(allocatedByAnEpoch(500_000)).isLessThan(allocatedByAnEpoch(50_000) + 20_000);
    }

    private long allocatedByAnEpoch(int count) {
        Sample sample = new Sample(count, 3, 2, new Objective(Output.SOFTMAX, 0));
        Network network = sample.network(List.of(1, 1));
        double[] weights = network.weights();
        double[] gradient = new double[weights.length];
        try (BatchRows rows = open(sample.rows(), sample.objective(), new EngineOptions(Precision.FLOAT32, 1));
                BatchPass pass = rows.newPass(1)) {
            sample.epoch(pass, network.topology(), weights, gradient);
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long heap = threads.getCurrentThreadAllocatedBytes();
            long offHeap = Pointer.totalBytes();
            sample.epoch(pass, network.topology(), weights, gradient);
            long allocated = threads.getCurrentThreadAllocatedBytes() - heap;
            assertThat(Pointer.totalBytes()).isLessThanOrEqualTo(offHeap);
            return allocated;
        }
    }
}
