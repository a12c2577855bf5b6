package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.metrics.Metrics;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
    private static final String TRAIN = Tables.csv(
            "x,w,y", 40, row -> row + 0.5 + "," + (row < 20 ? 1 : 3) + "," + (row < 20 ? 2.5 : 6.5 + row % 2));
    private static final String TEST = "x,w,other,y\n1,3,1,4\n35,1,0,10\n";
    private static final TableTrainer TRAINER =
            new TableTrainer(Tables.ALL_ROWS).withWeight("w").withTask(Task.REGRESSION);
    private static final TableModel MODEL = TRAINER.fit(Tables.source(TRAIN));

    private static double error(double x, double actual) {
        return Math.abs(MODEL.predict(Map.of("x", x)).value() - actual);
    }

    @Test
    void rowsAreWeightedByTrainingsColumnOrByTheOneAskedFor() {
        assertThat(MODEL.evaluate(Tables.source(TEST)).metrics().mae())
                .isCloseTo((3 * error(1, 4) + error(35, 10)) / 4, within(1e-9));
        Metrics other = new Evaluator(MODEL)
                .withWeight("other")
                .evaluate(Tables.source(TEST))
                .metrics();
        assertThat(other.mae()).isCloseTo(error(1, 4), within(1e-9));
        assertThat(other.rows()).isEqualTo(1);
        Evaluation unweighted = MODEL.evaluate(Tables.source("x,y\n1,4\n35,10\n"));
        assertThat(unweighted.metrics().mae()).isCloseTo((error(1, 4) + error(35, 10)) / 2, within(1e-9));
        assertThat(unweighted.warnings()).singleElement().asString().contains("lacks the weight column 'w'");
    }

    @Test
    void theBaselineIsTheTrainingRowsWeightedMeanAndTrainingMeasuresItsTestRowsAlike() {
        double mean = (2.5 + 3 * 7) / 4;
        Evaluation evaluation = MODEL.evaluate(Tables.source(TEST));
        assertThat(evaluation.baseline().orElseThrow().mae())
                .isCloseTo((3 * (mean - 4) + (10 - mean)) / 4, within(1e-9));
        Evaluation inTraining = TRAINER.withTest(Tables.source(TEST))
                .train(Tables.source(TRAIN))
                .test()
                .orElseThrow();
        assertThat(inTraining.metrics()).isEqualTo(evaluation.metrics());
        assertThat(inTraining.baseline()).isEqualTo(evaluation.baseline());
    }

    @Test
    void anUnseenClassIsWrongAndATableOfThemIsRefusedWithBothSetsOfLabels() {
        TableModel model = Tables.trained(Tables.csv("x,y", 20, row -> row + 0.5 + (row < 10 ? ",no" : ",yes")));
        Evaluation evaluation = model.evaluate(Tables.source("x,y\n1,no\n1,other\n1,\n"));
        assertThat(evaluation.metrics().rows()).isEqualTo(2);
        assertThat(evaluation.metrics().errorRate()).isEqualTo(0.5);
        assertThat(evaluation.warnings()).hasSize(2);
        assertThatThrownBy(() -> model.evaluate(Tables.source("x,y\n1,stay\n19,leave\n")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("'stay'", "'leave'", "'no'", "'yes'");
    }
}
