package org.cascade4j.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.TargetCoding;
import org.junit.jupiter.api.Test;

class TargetEncoderTest {
    private static final int LEVELS = 40;
    private static final int FOLDS = 4;
    private static final int ROWS = 12 * LEVELS;

    private final double[] noise = new SplittableRandom(1).doubles(ROWS, -1, 1).toArray();

    /** The table of each fold, that of validation rows, and the finished model's. A level has three rows in each fold. */
    private static List<LevelTable> tables(IntToDoubleFunction target) {
        Dataset data = new Dataset(
                new ArrayRows(
                        IntStream.range(0, ROWS)
                                .mapToObj(row -> new double[] {row % LEVELS})
                                .toArray(double[][]::new),
                        IntStream.range(0, ROWS)
                                .mapToObj(row -> new double[] {target.applyAsDouble(row)})
                                .toArray(double[][]::new),
                        null),
                List.of(ColumnSpec.category(LEVELS, -1)),
                List.of());
        Splits splits = new Splits(
                data,
                null,
                false,
                IntStream.range(0, ROWS).map(row -> row / LEVELS % FOLDS).toArray(),
                FOLDS,
                0,
                null);
        return new TargetEncoder(splits, new TargetCoding(List.of(Scale.NONE), List.of(), Output.LINEAR), List.of(0))
                .tables(0, false)
                .get(0);
    }

    /** The level's mean and its log count. */
    private static double[] features(LevelTable table, double level) {
        double[] features = new double[2];
        table.encode(new double[] {level}, features, 0);
        return features;
    }

    @Test
    void aLevelGetsItsMeanAndCountAndAnUnseenOneTheOverallMean() {
        LevelTable finished = tables(row -> row % LEVELS + noise[row] / 100).get(FOLDS + 1);
        assertThat(features(finished, 30)).containsExactly(new double[] {30, Math.log1p(12)}, within(0.02));
        assertThat(features(finished, -1)).containsExactly(new double[] {19.5, 0}, within(0.02));
    }

    @Test
    void aRowDoesNotSeeTheTargetsOfItsOwnFold() {
        List<LevelTable> tables = tables(row -> row % LEVELS + (row == 7 ? 9 : 0));
        assertThat(features(tables.get(0), 7)).containsExactly(new double[] {7, Math.log1p(11)}, within(0.05));
        assertThat(features(tables.get(1), 7)[0]).isCloseTo(8, within(0.05));
    }

    @Test
    void meansShrinkAsTheNoiseGrowsAndAreAllTheSameWhereItIsAll() {
        IntToDoubleFunction noisy = row -> row % 2 + 3 * noise[row];
        double raw = IntStream.range(0, ROWS)
                .filter(row -> row % LEVELS == 1)
                .mapToDouble(noisy)
                .average()
                .orElseThrow();
        double overall = IntStream.range(0, ROWS).mapToDouble(noisy).average().orElseThrow();
        assertThat((features(tables(noisy).get(FOLDS + 1), 1)[0] - overall) / (raw - overall))
                .isBetween(0.3, 0.7);

        LevelTable ofNoise = tables(row -> noise[row]).get(FOLDS + 1);
        assertThat(IntStream.range(-1, LEVELS)
                        .mapToDouble(level -> features(ofNoise, level)[0])
                        .distinct())
                .hasSize(1);
    }
}
