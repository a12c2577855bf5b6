package org.cascade4j.cuda.internal;

import org.cascade4j.Engine;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.BatchRowsContract;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.junit.jupiter.api.BeforeAll;

class CudaBatchRowsTest extends BatchRowsContract {
    @BeforeAll
    static void assumeADriver() {
        Accelerators.assumeADriver();
    }

    @Override
    protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
        return Engines.openBatches(Engine.CUDA, rows, objective, options);
    }
}
