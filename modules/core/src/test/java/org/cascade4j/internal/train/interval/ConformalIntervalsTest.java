package org.cascade4j.internal.train.interval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.ConformalIntervals;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The model reads one column x, uniform from 0 to 1, and always predicts 3. */
class ConformalIntervalsTest {
    private static final double PREDICTION = 3;
    private static final Cascade MODEL = new Cascade(
            new Preprocessor(
                    1,
                    List.of(new FeatureEncoder.Imputed(0, 0)),
                    List.of(new ScaledInput(0, 0, 1, new Scale(0, 1))),
                    List.of(),
                    new TargetCoding(List.of(new Scale(0, 1)), List.of(), Output.LINEAR)),
            new Network(new Topology(1, List.of(), 1), Output.LINEAR, new double[] {PREDICTION, 0}),
            List.of());

    private final SplittableRandom random = new SplittableRandom(2);

    private static HeldOut heldOut(double[] xs, DoubleUnaryOperator target, DoubleUnaryOperator weight) {
        ArrayRows rows = new ArrayRows(
                Arrays.stream(xs).mapToObj(x -> new double[] {x}).toArray(double[][]::new),
                Arrays.stream(xs).map(target).mapToObj(y -> new double[] {y}).toArray(double[][]::new),
                Arrays.stream(xs).map(weight).toArray());
        return new HeldOut(
                new Dataset(rows, List.of()),
                Arrays.stream(xs).mapToObj(x -> new double[] {PREDICTION}).toList(),
                List.of(),
                false,
                false,
                false);
    }

    private ConformalIntervals fit(int rows, DoubleUnaryOperator target) {
        return IntervalCalibration.fit(MODEL, heldOut(random.doubles(rows).toArray(), target, x -> 1), 1, 1)
                .get(0);
    }

    private static double[] bounds(ConformalIntervals intervals, double x, double level) {
        return intervals.bounds(new double[] {x}, PREDICTION, level);
    }

    private double coverage(ConformalIntervals intervals, DoubleUnaryOperator target, double level, double[] xs) {
        return Arrays.stream(xs)
                .map(x -> {
                    double[] bounds = bounds(intervals, x, level);
                    double actual = target.applyAsDouble(x);
                    return bounds[0] <= actual && actual <= bounds[1] ? 1 : 0;
                })
                .average()
                .orElseThrow();
    }

    @Test
    void everyLevelIsCoveredWhereTheNoiseIsSmallAndWhereItIsLarge() {
        DoubleUnaryOperator target = x -> PREDICTION + (1 + 9 * x) * random.nextGaussian();
        ConformalIntervals intervals = fit(8000, target);
        for (double level : new double[] {0.1, 0.5, 0.8, 0.9, 0.99}) {
            assertThat(coverage(intervals, target, level, random.doubles(10_000).toArray()))
                    .isCloseTo(level, within(0.025));
        }
        assertThat(coverage(intervals, target, 0.9, random.doubles(5000, 0, 0.2).toArray()))
                .isBetween(0.87, 0.93);
        assertThat(coverage(intervals, target, 0.9, random.doubles(5000, 0.8, 1).toArray()))
                .isBetween(0.87, 0.93);
    }

    @ParameterizedTest
    @ValueSource(ints = {19, 39})
    void fewRowsCoverTheirLevelOnAverage(int rows) {
        DoubleUnaryOperator target = x -> PREDICTION + 10 * random.nextGaussian();
        assertThat(IntStream.range(0, 400)
                        .mapToDouble(run -> coverage(
                                fit(rows, target),
                                target,
                                0.9,
                                random.doubles(50).toArray()))
                        .average()
                        .orElseThrow())
                .isBetween(0.885, 0.92);
    }

    @Test
    void skewedErrorsGetASkewedInterval() {
        // The 5% and 95% quantiles of the exponential distribution are 0.05 and 3.
        assertThat(bounds(fit(8000, x -> PREDICTION - 10 + 10 * random.nextExponential()), 0.5, 0.9))
                .containsExactly(new double[] {PREDICTION - 9.5, PREDICTION + 20}, within(2.0));
    }

    @Test
    void aBiasedPredictionIsInsideAnIntervalOfTheRightLevel() {
        DoubleUnaryOperator target = x -> PREDICTION + 10 * (random.nextGaussian() - 1.28);
        ConformalIntervals intervals = fit(8000, target);
        assertThat(bounds(intervals, 0.5, 0.5)[1]).isCloseTo(PREDICTION, within(0.1));
        assertThat(coverage(intervals, target, 0.5, random.doubles(10_000).toArray()))
                .isCloseTo(0.5, within(0.025));
    }

    @Test
    void intervalsStayWithinATargetsLimits() {
        ConformalIntervals ratings = fit(2000, x -> Math.max(1, Math.min(3 + 5 * x * random.nextGaussian(), 5)));
        assertThat(bounds(ratings, 0.9, 0.99)).containsExactly(1, 5);
        ConformalIntervals amounts = fit(2000, x -> 3 * random.nextExponential());
        assertThat(amounts.bounds(new double[] {0.5}, 0.5, 0.9)[0]).isZero();
    }

    @Test
    void aRowCountsByItsWeight() {
        // Half of the rows are far off, but have a fiftieth of the weight.
        HeldOut rows = heldOut(new double[2000], x -> PREDICTION + 10 * random.nextGaussian(), x -> 1);
        double[] targets = rows.rows().firstTarget();
        HeldOut weighted = new HeldOut(
                rows.rows()
                        .select(
                                IntStream.range(0, 2000).toArray(),
                                row -> Math.abs(targets[row] - PREDICTION) < 7 ? 50 : 1),
                rows.predictions(),
                List.of(),
                false,
                false,
                false);
        assertThat(bounds(IntervalCalibration.fit(MODEL, weighted, 1, 1).get(0), 0, 0.9)[1])
                .isBetween(PREDICTION + 5, PREDICTION + 7);
    }

    @Test
    void theResultDoesNotDependOnTheThreads() {
        HeldOut rows = heldOut(random.doubles(1000).toArray(), x -> x * random.nextGaussian(), x -> 1);
        assertThat(IntervalCalibration.fit(MODEL, rows, 1, 3).get(0).scores())
                .containsExactly(
                        IntervalCalibration.fit(MODEL, rows, 1, 1).get(0).scores());
    }

    @Test
    void aPerfectModelGetsNoWidth() {
        assertThat(bounds(fit(100, x -> PREDICTION), 0.5, 0.9)).containsExactly(PREDICTION, PREDICTION);
    }

    @Test
    void aLevelThatTheRowsCannotVouchForIsRefused() {
        ConformalIntervals intervals = fit(99, x -> random.nextGaussian());
        assertThat(bounds(intervals, 0.5, 0.98)).isSorted();
        assertThatThrownBy(() -> bounds(intervals, 0.5, 0.99))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("up to a level of 0.98", "99 held-out rows");
        assertThatThrownBy(() -> bounds(intervals, 0.5, 90)).hasMessageContaining("between 0 and 1");
        assertThat(IntervalCalibration.fit(MODEL, heldOut(new double[18], x -> 1, x -> 1), 1, 1))
                .isEmpty();
    }
}
