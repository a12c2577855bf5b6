package org.cascade4j.internal.engine;

import org.cascade4j.Engine;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;

class CpuBatchRowsTest extends BatchRowsContract {
    @Override
    protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
        return Engines.openBatches(Engine.CPU, rows, objective, options);
    }
}
