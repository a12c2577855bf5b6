package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.junit.jupiter.api.Test;

class ShardedBatchRowsTest extends BatchRowsContract {
    @Override
    protected BatchRows open(Rows rows, Objective objective, EngineOptions options) {
        return Sharding.batches(Sharding.here(), rows, objective, options.precision(), 0);
    }

    @Test
    void localStepsLearnAboutAsMuchAsExactOnesAndAreRepeatable() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] inputs = new double[400][];
        Arrays.setAll(inputs, row -> Vectors.uniform(2, 1, random));
        double[][] products =
                Arrays.stream(inputs).map(x -> new double[] {3 * x[0] * x[1]}).toArray(double[][]::new);
        BatchSample sample = new BatchSample(
                new ArrayRows(inputs, products, null),
                BatchSample.network(2, List.of(), List.of(12), 1),
                new Objective(Output.LINEAR, 0));
        StagePlan plan = new StagePlan(
                sample.topology(),
                List.of(new StagePlan.Member(new RowRange(50, 300), RowRange.NONE, 1)),
                450,
                120,
                0,
                new StagePlan.Rates(0.03, 0.5, 1, 0, 0));
        double[] averaged = trained(sample, plan, Integer.MAX_VALUE);
        assertThat(trained(sample, plan, Integer.MAX_VALUE)).containsExactly(averaged);
        RowRange rows = plan.members().get(0).train();
        double start = sample.loss(sample.weights(0), rows, Dropout.NONE);
        double exact = sample.loss(trained(sample, plan, 0), rows, Dropout.NONE);
        assertThat(exact).isLessThan(0.1 * start);
        assertThat(start - sample.loss(averaged, rows, Dropout.NONE)).isGreaterThan(0.9 * (start - exact));
    }

    private static double[] trained(BatchSample sample, StagePlan plan, int largeStepRows) {
        try (BatchRows rows = Sharding.batches(
                        Sharding.here(), sample.rows(), sample.objective(), Precision.FLOAT64, largeStepRows);
                Stage stage = rows.startStage(plan, List.of(sample.weights(0)), 1)) {
            stage.advance(plan.steps());
            stage.check();
            return stage.keptWeights().get(0);
        }
    }
}
