package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.cascade4j.tabular.internal.Tables.drawn;
import static org.cascade4j.tabular.internal.Tables.lastColumn;
import static org.cascade4j.tabular.internal.Tables.source;

import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The default loss predicts the mean, whatever the targets' tail. */
class MeanPredictionTest {
    private static TableModel train(Algorithm algorithm, String table) {
        return new TableTrainer(
                        Settings.defaults().with(Setting.ALGORITHM, algorithm).with(Setting.MAX_UNITS, 16))
                .fit(source(table));
    }

    private static double shareOfTotal(TableModel model, String table) {
        return Arrays.stream(lastColumn(Tables.predict(model, table))).sum()
                / Arrays.stream(lastColumn(table)).sum();
    }

    private static String plans(double strayTarget) {
        return drawn(
                "plan,x,y",
                3000,
                1,
                (row, random) -> List.of(
                        row < 15 ? "enterprise" : row % 2 == 0 ? "home" : "small",
                        random.nextDouble(),
                        row < 15
                                ? random.nextGaussian(40_000, 2000)
                                : row == 100 ? strayTarget : random.nextGaussian(200, 20)));
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "SDCC"})
    void aRareSegmentOfExtremeTargetsIsLearned(Algorithm algorithm) {
        TableModel model = train(algorithm, plans(200));
        assertThat(model.predict(Map.of("plan", "enterprise", "x", 0.5)).value())
                .isCloseTo(40_000, withinPercentage(5));
        assertThat(shareOfTotal(model, plans(200))).isCloseTo(1, within(0.03));
    }

    @Test
    void aMistakeBesideSuchASegmentHidesNothing() {
        TableModel model = train(Algorithm.AUTO, plans(1e9));
        assertThat(Arrays.stream(lastColumn(Tables.predict(model, plans(1e9))))
                        .limit(15)
                        .sum())
                .isCloseTo(Arrays.stream(lastColumn(plans(1e9))).limit(15).sum(), withinPercentage(5));
        assertThat(model.predict(Map.of("plan", "home", "x", 0.5)).value()).isCloseTo(200, within(100.0));
    }

    @ParameterizedTest
    @CsvSource({"AUTO, 1e4", "AUTO, -1e6", "SDCC, 1e4"})
    void oneExtremeThatTheInputsCannotExplainIsNotChased(Algorithm algorithm, double mistake) {
        TableModel model = train(algorithm, drawn("x,y", 300, 2, (row, random) -> {
            double x = random.nextGaussian();
            return List.of(x, row == 7 ? mistake : 3 * x + random.nextGaussian(0, 0.3));
        }));
        for (double x : new double[] {-1, 0, 1}) {
            assertThat(model.predict(Map.of("x", x)).value()).isCloseTo(3 * x, within(0.3));
        }
    }

    @ParameterizedTest
    @CsvSource({"AUTO, 0.0", "AUTO, 0.9", "AUTO, 0.97", "SDCC, 0.9"})
    void heavyTailedClaimsAddUp(Algorithm algorithm, double zeros) {
        String claims = drawn("x,y", 3000, 3, (row, random) -> {
            double x = random.nextGaussian();
            return List.of(x, random.nextDouble() < zeros ? 0 : Math.exp(6 + x / 2 + 2.2 * random.nextGaussian()));
        });
        assertThat(shareOfTotal(train(algorithm, claims), claims)).isCloseTo(1, within(0.03));
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "SDCC"})
    void aLoneGiantIsLearnedAtNoCostToTheOthers(Algorithm algorithm) {
        String firms = drawn("staff,y", 1000, 6, (row, random) -> {
            int staff = row == 3 ? 6000 : random.nextInt(5, 50);
            return List.of(staff, 100 * staff + random.nextGaussian(0, 50));
        });
        TableModel model = train(algorithm, firms);
        assertThat(model.predict(Map.of("staff", 6000)).value()).isCloseTo(600_000, withinPercentage(3));
        assertThat(model.predict(Map.of("staff", 20)).value()).isCloseTo(2000, within(100.0));
        assertThat(shareOfTotal(model, firms)).isCloseTo(1, within(0.03));
    }

    @Test
    void severalLargeLossesAreNoMistakes() {
        String claims = drawn(
                "x,y",
                3000,
                7,
                (row, random) ->
                        List.of(random.nextGaussian(), row < 5 ? 1e5 + 3e4 * row : 500 * random.nextExponential()));
        assertThat(shareOfTotal(train(Algorithm.AUTO, claims), claims)).isCloseTo(1, within(0.03));
    }

    @Test
    void rareCountsAreValuesThatAddUp() {
        String visits = drawn("x,y", 2000, 4, (row, random) -> {
            double x = random.nextGaussian();
            return List.of(x, Tables.poisson(Math.exp(x / 2 - 1.5), random));
        });
        TableModel model = train(Algorithm.AUTO, visits);
        assertThat(model.task()).isEqualTo(Task.REGRESSION);
        assertThat(shareOfTotal(model, visits)).isCloseTo(1, within(0.03));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-4, 1e5})
    void aZeroAmongLogTargetsSpoilsNoOtherRow(double scale) {
        String table = drawn("x,y", 200, 5, (row, random) -> {
            double x = random.nextGaussian();
            return List.of(x, row == 0 ? 0 : scale * Math.exp(x + 0.1 * random.nextGaussian()));
        });
        TableModel model = new TableTrainer(Tables.SMALL_AUTO.with(Setting.LOG_TARGET, true)).fit(source(table));
        double[] actual = lastColumn(table);
        double[] predicted =
                lastColumn(Tables.predict(TableModel.load(new ByteArrayInputStream(Tables.bytes(model))), table));
        assertThat(IntStream.range(1, 200).mapToObj(row -> predicted[row] / actual[row]))
                .allMatch(ratio -> ratio > 1 / 1.5 && ratio < 1.5);
    }
}
