package org.cascade4j.cuda.internal;

import java.util.List;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.BatchRowsContract;
import org.cascade4j.internal.engine.BatchSample;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.NumericAssertions;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Stage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CudaBatchRowsTest extends BatchRowsContract {
    @BeforeAll
    static void assumeADriver() {
        Accelerators.assumeADriver();
    }

    @Override
    protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
        return Engines.openBatches(Engine.CUDA, rows, objective, options);
    }

    /** The larger is past a chunk's most rows, and past the period of dropout. */
    @ParameterizedTest
    @ValueSource(ints = {16_384, 66_001})
    void aStageOfLargeBatchesIsTheCpuEngines(int batchRows) {
        BatchSample sample = new BatchSample(batchRows * 3 / 2, 2, List.of(2), new Objective(Output.SOFTMAX, 0));
        NumericAssertions.assertClose(
                afterThreeSteps(Engine.CUDA, sample, batchRows), afterThreeSteps(Engine.CPU, sample, batchRows), 1e-8);
    }

    private static double[] afterThreeSteps(Engine engine, BatchSample sample, int batchRows) {
        EngineOptions options = new EngineOptions(Precision.FLOAT64, 1);
        try (BatchRows rows = Engines.openBatches(engine, sample.rows(), sample.objective(), options);
                Stage stage = rows.startStage(sample.plan(1, 3, batchRows), sample.startingWeights(1), 1)) {
            stage.advance(3);
            stage.check();
            return stage.keptWeights().get(0);
        }
    }
}
