package org.cascade4j.cuda.internal;

import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.BatchRowsContract;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.junit.jupiter.api.BeforeAll;

class CudaBatchRowsWithoutCublasTest extends BatchRowsContract {
    private static final CudaAccelerator CUDA = Accelerators.withoutCublas(1 << 16);

    @BeforeAll
    static void assumeADriver() {
        Accelerators.assumeADriver();
    }

    @Override
    protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
        return CUDA.openBatches(rows, objective, options);
    }
}
