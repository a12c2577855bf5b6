package org.cascade4j.internal.boosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;
import org.junit.jupiter.api.Test;

class GradientBoosterTest {
    private static final int ROWS = 2000;
    private static final Objective SQUARED = new Objective(Output.LINEAR, 0);

    private final SplittableRandom random = new SplittableRandom(1);
    private final double[][] inputs = Stream.generate(
                    () -> new double[] {random.nextInt(10), random.nextInt(10), random.nextInt(10)})
            .limit(ROWS)
            .toArray(double[][]::new);

    private GradientBooster grown(
            Objective objective,
            ToDoubleFunction<double[]> target,
            RowRange train,
            GradientBooster.Options options,
            int trees) {
        TargetMatrix targets = new TargetMatrix(new float[ROWS], new float[ROWS]);
        Arrays.fill(targets.weights(), 1);
        IntStream.range(0, ROWS).forEach(row -> targets.targets()[row] = (float) target.applyAsDouble(inputs[row]));
        BinnedFeatures features = BinnedFeatures.of(new ArrayRows(inputs, new double[ROWS][1], null), feature -> 64);
        GradientBooster booster = new GradientBooster(features, targets, objective, new double[ROWS], train, options);
        IntStream.range(0, trees).forEach(tree -> booster.grow());
        return booster;
    }

    private static double sum(GradientBooster booster, double... row) {
        double[] sums = {0};
        booster.trees().forEach(tree -> tree.addTo(row, sums));
        return sums[0];
    }

    @Test
    void oneTreeFindsAStepAndTakesNewtonsStepWithOneRowOfItsParents() {
        ObliviousTree tree = grown(
                        SQUARED,
                        row -> row[1] > 6 ? 4 : 0,
                        new RowRange(0, ROWS),
                        new GradientBooster.Options(1, 0.5, 1),
                        1)
                .trees()
                .get(0);
        double above = (double) Arrays.stream(inputs).filter(row -> row[1] > 6).count();
        assertThat(tree.features()).containsExactly(1);
        assertThat(tree.thresholds()).containsExactly(6.5);
        double root = 4 * above / (ROWS + 1);
        assertThat(tree.weights())
                .containsExactly(
                        new float[] {
                            (float) (0.5 * root / (ROWS - above + 1)), (float) (0.5 * (4 * above + root) / (above + 1))
                        },
                        within(1e-6f));
    }

    @Test
    void aLeafThatNoRowReachedHasItsParentsWeight() {
        Arrays.stream(inputs).filter(row -> row[0] > 8).forEach(row -> row[1] = 0);
        GradientBooster booster = grown(
                SQUARED,
                row -> (row[0] > 8 ? 8 : 0) + (row[1] > 4 ? 1 : 0),
                new RowRange(0, ROWS),
                new GradientBooster.Options(2, 1, 1),
                1);
        assertThat(booster.trees().get(0).features()).containsExactly(0, 1);
        assertThat(sum(booster, 9, 9, 0)).isCloseTo(8, within(0.1));
    }

    @Test
    void theTreesAddUpToItsSumsAndLearnAnInteraction() {
        ToDoubleFunction<double[]> target = row -> (row[0] > 2 && row[2] < 5 ? 3 : 0) + row[1] / 10;
        GradientBooster booster =
                grown(SQUARED, target, new RowRange(0, 1500), new GradientBooster.Options(3, 0.3, 1), 60);
        double[] sums = booster.sums(new RowRange(1500, 500));
        for (int row = 1500; row < ROWS; row++) {
            assertThat(sum(booster, inputs[row]))
                    .isCloseTo(sums[row - 1500], within(1e-9))
                    .isCloseTo(target.applyAsDouble(inputs[row]), within(0.05));
        }
    }

    @Test
    void rowsOutsideItsRangeDoNotShapeIt() {
        Set<double[]> heldOut = Set.copyOf(Arrays.asList(inputs).subList(500, 1000));
        RowRange wrapping = new RowRange(1000, 1500);
        GradientBooster.Options options = new GradientBooster.Options(3, 0.3, 1);
        assertThat(grown(SQUARED, row -> heldOut.contains(row) ? 100 : row[0], wrapping, options, 10)
                        .sums(new RowRange(0, ROWS)))
                .containsExactly(
                        grown(SQUARED, row -> row[0], wrapping, options, 10).sums(new RowRange(0, ROWS)));
    }

    @Test
    void eachLossLeadsToItsOwnStatistic() {
        RowRange all = new RowRange(0, ROWS);
        GradientBooster.Options options = new GradientBooster.Options(1, 0.5, 1);
        ToDoubleFunction<double[]> share = row -> row[0] > 4 ? 0.9 : 0.25;
        assertThat(sum(grown(new Objective(Output.LOGISTIC, 0), share, all, options, 30), 7, 0, 0))
                .isCloseTo(Math.log(9), within(0.01));
        assertThat(sum(grown(new Objective(Output.LINEAR, 0, Loss.POISSON), share, all, options, 30), 1, 0, 0))
                .isCloseTo(Math.log(0.25), within(0.01));
    }
}
