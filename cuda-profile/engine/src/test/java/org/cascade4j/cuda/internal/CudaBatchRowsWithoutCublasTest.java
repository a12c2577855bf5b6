package org.cascade4j.cuda.internal;

import org.cascade4j.internal.engine.BatchRowsContract;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Rows;
import org.junit.jupiter.api.BeforeAll;

class CudaBatchRowsWithoutCublasTest extends BatchRowsContract {
    @BeforeAll
    static void assumeADriver() {
        Accelerators.assumeADriver();
    }

    @Override
    protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
        return Accelerators.WITHOUT_CUBLAS.openBatches(rows, objective, options);
    }
}
