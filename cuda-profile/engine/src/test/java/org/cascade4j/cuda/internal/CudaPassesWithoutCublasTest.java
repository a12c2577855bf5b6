package org.cascade4j.cuda.internal;

import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.PassesContract;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.junit.jupiter.api.BeforeAll;

class CudaPassesWithoutCublasTest extends PassesContract {
    private static final CudaAccelerator CUDA = Accelerators.withoutCublas(1 << 20);

    @BeforeAll
    static void assumeADriver() {
        Accelerators.assumeADriver();
    }

    @Override
    protected Passes open(Rows rows, Objective objective, Precision precision, int threads) {
        return CUDA.open(rows, objective, new EngineOptions(precision, threads));
    }
}
