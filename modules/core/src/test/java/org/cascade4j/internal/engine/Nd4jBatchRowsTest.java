package org.cascade4j.internal.engine;

import java.util.List;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.junit.jupiter.api.Test;

class Nd4jBatchRowsTest extends BatchRowsContract {
    @Override
    protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
        return Engines.openBatches(Engine.ND4J, rows, objective, options);
    }

    @Test
    void aRangeMayCrossTheBlocksThatKeepArraysUnderTwoGibibytes() {
        Objective objective = new Objective(Output.LINEAR, 0);
        aPassIsTheSumOverItsRange(new BatchSample(33_000, 1, List.of(2), objective), 32_000, 32_900);
    }
}
