package org.cascade4j.tabular.internal.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.cascade4j.Loss;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.metrics.CalibrationBin;
import org.cascade4j.tabular.metrics.ClassMetrics;
import org.cascade4j.tabular.metrics.Decisions;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.metrics.Metrics;
import org.cascade4j.tabular.metrics.OperatingPoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScorerTest {
    private static final Offset<Double> ROUNDING = within(1e-12);

    private static Scorer scorer(Loss loss, DecisionRule rule, String... classes) {
        return new Scorer(List.of(new Target("y", List.of("y"), List.of(classes), "", false)), loss, rule);
    }

    /** Each row is the second class's probability, the actual class, and the weight. */
    private static Metrics binary(DecisionRule rule, double[]... rows) {
        Scorer scorer = scorer(Loss.SQUARED, rule, "a", "b");
        for (double[] row : rows) {
            scorer.add(new double[] {1 - row[0], row[0]}, new double[] {row[1]}, row[2]);
        }
        return scorer.metrics();
    }

    private static Metrics fiveRows(DecisionRule rule) {
        return binary(rule, new double[][] {{0.1, 0, 1}, {0.4, 0, 1}, {0.4, 1, 1}, {0.8, 1, 1}, {0.7, 0, 1}});
    }

    @Test
    void classMetricsAreTheTextbookOnes() {
        Metrics metrics = fiveRows(DecisionRule.LIKELIEST);
        assertThat(metrics.errorRate()).isEqualTo(0.4);
        assertThat(metrics.auc()).isEqualTo(4.5 / 6);
        assertThat(metrics.get(Metric.PR_AUC)).isEqualTo(0.5 * 1 + 0.5 * 0.5);
        assertThat(metrics.logLoss()).isCloseTo(-Math.log(0.9 * 0.6 * 0.4 * 0.8 * 0.3) / 5, ROUNDING);
        assertThat(metrics.get(Metric.BRIER)).isCloseTo((0.01 + 0.16 + 0.36 + 0.04 + 0.49) / 5, ROUNDING);
        assertThat(metrics.get(Metric.CALIBRATION_ERROR)).isCloseTo((0.1 + 0.2 + 0.2 + 0.7) / 5, ROUNDING);
        assertThat(metrics.calibration()).hasSize(4).contains(new CalibrationBin(0.4, 0.5, 2, 0.4, 0.5));
        assertThat(metrics.confusion()).containsExactly(List.of(2L, 1L), List.of(1L, 1L));
        assertThat(metrics.classes().get(0)).isEqualTo(new ClassMetrics("a", 3, 2.0 / 3, 2.0 / 3));
    }

    @Test
    void aThresholdIsInclusiveAndJoinsTheTable() {
        Metrics metrics = fiveRows(new DecisionRule(1, 0.4));
        assertThat(metrics.confusion()).containsExactly(List.of(1L, 2L), List.of(0L, 2L));
        assertThat(metrics.decisions().thresholds())
                .contains(
                        new OperatingPoint(0.4, 0.8, 0.5, 1, 2.0 / 3, 2.0 / 3, 1.25),
                        new OperatingPoint(0.9, 0, null, 0, 0, 0, null));
        Decisions ofFirst = fiveRows(new DecisionRule(0, 0.85)).decisions();
        assertThat(ofFirst.positiveClass()).isEqualTo("a");
        assertThat(ofFirst.thresholds()).contains(new OperatingPoint(0.85, 0.2, 1.0, 1.0 / 3, 0, 0.5, 5.0 / 3));
    }

    @Test
    void theAucIsTheWeightedShareOfPairsInOrder() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] rows = new double[300][];
        Arrays.setAll(rows, row ->
                new double[] {random.nextInt(20) / 20.0, random.nextInt(2), row < 40 ? 1 : random.nextDouble(3)});
        double wins = 0;
        double pairs = 0;
        for (double[] positive : rows) {
            for (double[] negative : rows) {
                double weight = positive[1] * (1 - negative[1]) * positive[2] * negative[2];
                pairs += weight;
                wins += weight * (Math.signum(positive[0] - negative[0]) + 1) / 2;
            }
        }
        assertThat(binary(DecisionRule.LIKELIEST, rows).auc()).isCloseTo(wins / pairs, ROUNDING);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3})
    void aWeightCountsAsThatManyRows(int classes) {
        String[] labels = Arrays.copyOf(new String[] {"a", "b", "c"}, classes);
        Scorer weighted = scorer(Loss.POISSON, DecisionRule.LIKELIEST, labels);
        Scorer repeated = scorer(Loss.POISSON, DecisionRule.LIKELIEST, labels);
        SplittableRandom random = new SplittableRandom(classes);
        for (int row = 0; row < 200; row++) {
            double[] shares =
                    random.ints(Math.max(1, classes), 1, 9).asDoubleStream().toArray();
            double total = classes == 0 ? 4 : Arrays.stream(shares).sum();
            double[] prediction =
                    Arrays.stream(shares).map(share -> share / total).toArray();
            double[] actual = {random.nextInt(classes == 0 ? 5 : classes)};
            int weight = random.nextInt(1, 4);
            weighted.add(prediction, actual, weight);
            IntStream.range(0, weight).forEach(copy -> repeated.add(prediction, actual, 1));
        }
        Metrics actual = weighted.metrics();
        assertThat(repeated.metrics().values())
                .hasSize(6)
                .allSatisfy((metric, value) -> assertThat(actual.get(metric)).isCloseTo(value, within(1e-10)));
    }

    @Test
    void valueMetricsAreTheTextbookOnes() {
        Function<Loss, Metrics> measured = loss -> {
            Scorer scorer = scorer(loss, DecisionRule.LIKELIEST);
            scorer.add(new double[] {1}, new double[] {0}, 1);
            scorer.add(new double[] {4}, new double[] {9}, 1);
            return scorer.metrics();
        };
        assertThat(measured.apply(Loss.SQUARED).values())
                .containsOnlyKeys(Metric.RMSE, Metric.MAE, Metric.FVU, Metric.R2, Metric.SQUARED_ERROR_PERCENT)
                .containsEntry(Metric.RMSE, Math.sqrt(13))
                .containsEntry(Metric.MAE, 3.0)
                .containsEntry(Metric.FVU, 26 / 40.5);
        assertThat(measured.apply(Loss.POISSON).get(Metric.POISSON_DEVIANCE))
                .isCloseTo(1 + 9 * Math.log(2.25) - 5, ROUNDING);
        // At a power of 1.5 the deviance is 4 (√y - √μ)² / √μ.
        assertThat(measured.apply(Loss.TWEEDIE).get(Metric.TWEEDIE_DEVIANCE)).isCloseTo((4 + 2) / 2.0, ROUNDING);
        assertThat(measured.apply(Loss.quantile(0.9)).get(Metric.PINBALL_LOSS)).isCloseTo((0.1 + 4.5) / 2, ROUNDING);
    }
}
