package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.cascade4j.tabular.internal.Tables.drawn;
import static org.cascade4j.tabular.internal.Tables.source;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.cascade4j.Algorithm;
import org.cascade4j.Examples;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Trainer;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** What training never saw has no effect of its own. */
class UnseenValuesTest {
    private static TableModel train(Algorithm algorithm, String table) {
        return new TableTrainer(Settings.defaults()
                        .with(Setting.ALGORITHM, algorithm)
                        .with(Setting.MAX_UNITS, algorithm == Algorithm.AUTO ? 32 : 6))
                .fit(source(table));
    }

    @ParameterizedTest
    @EnumSource
    void aNewOrBlankLevelGetsTheShareOfAllRows(Algorithm algorithm) {
        String table = drawn(
                "status,x,y",
                3000,
                1,
                (row, random) -> List.of(
                        row % 20 == 0 ? "flagged" : "ok",
                        row / 20 % 2,
                        row % 20 == 0 || row % 100 < 3 ? "fraud" : "fine"));
        TableModel model = train(algorithm, table);
        for (String status : List.of("new", "")) {
            assertThat(model.predict(Map.of("status", status, "x", 0))
                            .probabilities()
                            .get("fraud"))
                    .isCloseTo(0.07, within(0.02));
        }
    }

    @ParameterizedTest
    @CsvSource({"AUTO, 4", "AUTO, 40", "SDCC, 40"})
    void twoNewLevelsAreBothAverage(Algorithm algorithm, int shops) {
        TableModel model = train(algorithm, drawn("shop,size,x,y", 2000, 2, (row, random) -> {
            double x = random.nextGaussian();
            boolean big = random.nextInt(5) == 0;
            return List.of(
                    "s" + row % shops,
                    big ? "big" : "small",
                    x,
                    (row % shops % 4 == 0 ? 40 : 0) + (big ? 50 : 0) + 3 * x + random.nextGaussian());
        }));
        assertThat(model.predict(Map.of("shop", "new", "size", "small", "x", 1)).value())
                .isCloseTo(13, within(2.0));
        assertThat(model.predict(Map.of("shop", "new", "size", "new", "x", -1)).value())
                .isCloseTo(17, within(2.5));
        assertThat(model.explain(Map.of("shop", "new", "size", "big", "x", 0)).total())
                .isCloseTo(60, within(2.5));
    }

    @Test
    void soDoesABlankBoolean() {
        TableModel model = train(
                Algorithm.AUTO,
                drawn(
                        "flagged,x,y",
                        3000,
                        1,
                        (row, random) -> List.of(
                                row % 20 == 0 ? "yes" : "no",
                                row / 20 % 2,
                                row % 20 == 0 || row % 100 < 3 ? "fraud" : "fine")));
        assertThat(model.predict(Map.of("flagged", "", "x", 0)).probabilities().get("fraud"))
                .isCloseTo(0.07, within(0.02));
    }

    @Test
    void slopesAreAveragedToo() {
        TableModel model = train(Algorithm.AUTO, drawn("kind,x,y", 2000, 3, (row, random) -> {
            double x = random.nextDouble(-2, 2);
            return List.of(row % 4 == 0 ? "up" : "down", x, (row % 4 == 0 ? 15 : -1) * x + random.nextGaussian());
        }));
        for (double x : new double[] {-1.5, 0, 1.5}) {
            assertThat(model.predict(Map.of("kind", "new", "x", x)).value()).isCloseTo(3 * x, within(1.0));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "SDCC", "ACASPER"})
    void aWeekdayThatNeverVariedHasNoEffect(Algorithm algorithm) {
        LocalDate friday = LocalDate.of(2022, 1, 7);
        TableModel model = train(
                algorithm,
                drawn(
                        "date,y",
                        100,
                        4,
                        (row, random) -> List.of(friday.plusWeeks(row), 100 + row / 5.0 + random.nextGaussian())));
        assertThat(model.predict(Map.of("date", friday.plusWeeks(50).plusDays(1)))
                        .value())
                .isCloseTo(110, within(2.0));
    }

    @Test
    void norHasAConstantFeatureOfArrays() {
        INDArray features = Nd4j.hstack(Nd4j.linspace(0, 1, 100).reshape(100, 1), Nd4j.ones(100, 1));
        Model model = new Trainer(Tables.ALL_ROWS)
                .fit(Examples.regression(features, features.getColumn(0, true).mul(2)));
        assertThat(model.predict(new double[] {0.5, 1000})).containsExactly(model.predict(new double[] {0.5, 1}));
    }
}
