package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that a date and some columns make unique are carried on as series. */
class SeriesTest {
    private static final LocalDate START = LocalDate.of(2015, 1, 1);
    private static final int SHOPS = 12;
    private static final TableTrainer TRAINER =
            new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 16));
    private static final TrainingResult TRAINED = TRAINER.train(Tables.source(sales(0, 72)));
    private static final TableModel MODEL = TRAINED.model();

    /** Each shop has its own size and growth. They share a season, and a promotion adds a fifth. The noise is 2%. */
    private static double mean(int shop, int month, boolean promotion) {
        return (100 + 20 * shop)
                * Math.exp(0.002 * (shop - 4) * month + 0.2 * Math.sin(Math.PI * month / 6))
                * (promotion ? 1.2 : 1);
    }

    private static String sales(int from, int to) {
        return Tables.drawn("month,shop,promotion,sold", SHOPS * (to - from), from, (row, random) -> {
            int month = from + row / SHOPS;
            boolean promotion = random.nextInt(4) == 0;
            return List.of(
                    START.plusMonths(month),
                    "s" + row % SHOPS,
                    promotion,
                    mean(row % SHOPS, month, promotion) * random.nextGaussian(1, 0.02));
        });
    }

    private static Map<String, Object> row(int shop, int month, boolean promotion) {
        return Map.of("month", START.plusMonths(month), "shop", "s" + shop, "promotion", promotion);
    }

    @Test
    void eachSeriesGoesOnWithItsOwnTrendTheSeasonAndThePromotion() {
        assertThat(MODEL.description().series()).contains("12 series over 'month', by 'shop'");
        for (int shop : new int[] {0, 11}) {
            for (int month : new int[] {72, 75, 81}) {
                for (boolean promotion : new boolean[] {false, true}) {
                    assertThat(MODEL.predict(row(shop, month, promotion)).value())
                            .isCloseTo(mean(shop, month, promotion), withinPercentage(5));
                }
            }
        }
    }

    @Test
    void evaluationMeasuresTheIntervalsAndLastYearsValue() {
        Evaluation later = new Evaluator(MODEL).withInterval(0.8).evaluate(Tables.source(sales(72, 84)));
        assertThat(later.metrics().get(Metric.COVERAGE)).isBetween(0.7, 0.95);
        double[] actual = Tables.lastColumn(sales(72, 84));
        double[] before = Tables.lastColumn(sales(0, 72));
        double squares = IntStream.range(0, actual.length)
                .mapToDouble(row -> Math.pow(actual[row] - before[60 * SHOPS + row], 2))
                .average()
                .orElseThrow();
        assertThat(later.lastYearBaseline().orElseThrow().rmse()).isCloseTo(Math.sqrt(squares), within(1e-9));
        assertThat(later.metrics().rmse()).isLessThan(Math.sqrt(squares) / 3);
        assertThat(TRAINED.toString()).contains("latest period");
    }

    @Test
    void intervalsWidenWithTheHorizonAndTheLevel() {
        ToDoubleBiFunction<Integer, Double> width = (month, level) -> {
            Interval interval = MODEL.predict(row(4, month, false)).interval(level);
            return interval.upper() - interval.lower();
        };
        assertThat(width.applyAsDouble(96, 0.8)).isGreaterThan(width.applyAsDouble(72, 0.8));
        assertThat(width.applyAsDouble(72, 0.8)).isGreaterThan(width.applyAsDouble(72, 0.1));
        assertThat(width.applyAsDouble(72, 0.1)).isPositive();
    }

    @Test
    void everyWayToPredictAgreesAlsoFromAFileAndExplanationsAddUp() {
        Map<String, Object> row = row(3, 80, true);
        double value = MODEL.predict(row).value();
        TableModel loaded = TableModel.load(new ByteArrayInputStream(Tables.bytes(MODEL)));
        assertThat(loaded.predict(row).value()).isEqualTo(value);
        assertThat(loaded.predict(row).interval(0.9))
                .isEqualTo(MODEL.predict(row).interval(0.9));
        assertThat(MODEL.predictAll(List.of(row)).get(0).value()).isCloseTo(value, within(1e-9));
        assertThat(Tables.lastColumn(Tables.predict(MODEL, "month,shop,promotion\n2021-09-01,s3,true\n"))[0])
                .isCloseTo(value, within(1e-9));
        Explanation why = MODEL.explain(row);
        assertThat(why.base()
                        + why.contributions().values().stream()
                                .mapToDouble(Double::doubleValue)
                                .sum())
                .isCloseTo(value, within(1e-6));
        assertThat(why.contributions().get("promotion")).isBetween(0.08 * value, 0.2 * value);
    }

    @Test
    void rowsWithinTheRangeAreTheCascadesAlone() {
        TableModel plain = TRAINER.withoutSeries().fit(Tables.source(sales(0, 72)));
        assertThat(plain.description().series()).isEmpty();
        assertThat(MODEL.predict(row(3, 71, true)).value())
                .isEqualTo(plain.predict(row(3, 71, true)).value());
        assertThat(MODEL.predict(row(99, 80, true)).value())
                .isEqualTo(plain.predict(row(99, 80, true)).value());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 12})
    void anUpdateMovesTheSeriesOn(int months) {
        TableModel updated = new TableTrainer().withInitialModel(MODEL).fit(Tables.source(sales(72, 72 + months)));
        Evaluation next = new Evaluator(updated).withInterval(0.8).evaluate(Tables.source(sales(72, 78 + months)));
        assertThat(next.lastYearBaseline().orElseThrow().rows()).isEqualTo(6 * SHOPS);
        assertThat(updated.predict(row(11, 74 + months, false)).value())
                .isCloseTo(mean(11, 74 + months, false), withinPercentage(5));
    }

    @Test
    void oneRowUpdatesALoneSeriesThatWanders() {
        double[] walk = new SplittableRandom(1).doubles(200, -1, 1).toArray();
        Arrays.parallelPrefix(walk, Double::sum);
        TableModel model =
                TRAINER.fit(Tables.source(Tables.csv("day,y", 200, row -> START.plusDays(row) + "," + walk[row])));
        TableModel updated = new TableTrainer()
                .withInitialModel(model)
                .fit(Tables.source("day,y\n" + START.plusDays(200) + "," + (walk[199] + 4) + "\n"));
        Map<String, Object> next = Map.of("day", START.plusDays(201));
        assertThat(updated.predict(next).value())
                .isGreaterThan(model.predict(next).value() + 0.5);
        assertThat(updated.predict(next).interval(0.8).upper())
                .isGreaterThan(updated.predict(next).value());
    }

    @Test
    void aMistakeInTheLastMonthAndAWildDateGiveNoWildForecast() {
        TableModel model = TRAINER.fit(Tables.source(sales(0, 72).replaceFirst("(2020-12-01,s5,\\w+),.*", "$1,1e9")));
        assertThat(model.predict(row(5, 73, false)).value()).isCloseTo(mean(5, 73, false), withinPercentage(5));
        assertThat(model.predict(row(11, 90_000, false)).value()).isBetween(100.0, 3 * mean(11, 144, false));
    }

    @Test
    void wholeNumbersTellSeriesApartAndRowsMayBeMissing() {
        String table = Tables.drawn(
                "day,store,item,y",
                6 * 150,
                1,
                (row, random) -> List.of(
                        START.plusDays(random.nextInt(10) == 0 ? -1000 - row : row / 6),
                        1 + row % 2,
                        1 + row % 3,
                        (row % 6) * (row / 6) + random.nextGaussian()));
        TableModel model = TRAINER.fit(Tables.source(table.replaceAll("(?m)^201[0-2].*\\n|^200.*\\n", "")));
        assertThat(model.description().series().orElseThrow()).startsWith("6 series");
        assertThat(model.predict(Map.of("day", START.plusDays(170), "store", 2, "item", 3))
                        .value())
                .isCloseTo(850, within(10.0));
    }

    @Test
    void aDateThatOnlyNumbersTheRowsLeavesNoSeries() {
        TableModel model = TRAINER.fit(Tables.source(Tables.drawn("day,a,b,y", 1000, 1, (row, random) -> {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            return List.of(START.plusDays(row), a, b, a * b + random.nextGaussian(0, 0.1));
        })));
        assertThat(model.description().series()).isEmpty();
    }

    @Test
    void namedSeriesAreUsedOrRefusedWithTheCause() {
        TableSource table = Tables.source(sales(0, 24));
        assertThat(TRAINER.withSeries("shop", "promotion")
                        .fit(table)
                        .description()
                        .series()
                        .orElseThrow())
                .endsWith("by 'shop' and 'promotion'");
        assertThatThrownBy(() -> TRAINER.withSeries("promotion").fit(Tables.source(sales(0, 24))))
                .hasMessageContaining("same series and time");
        assertThatThrownBy(() -> TRAINER.withSeries("shop").withIgnored("month").fit(Tables.source(sales(0, 24))))
                .hasMessageContaining("column of dates");
        assertThatThrownBy(() -> TRAINER.withSeries("shop").withIgnored("shop").fit(Tables.source(sales(0, 24))))
                .hasMessageContaining("no input");
    }

    @Test
    void groupsThatAllBeginTogetherAreSplitByTime() {
        TrainingResult result = TRAINER.withTime("month").withGroup("shop").train(Tables.source(sales(0, 30)));
        assertThat(result.validation().orElseThrow().metrics().rows()).isEqualTo(6 * SHOPS);
        assertThat(result.toString())
                .contains("latest rows by 'month', which cuts through the groups of 'shop'")
                .doesNotContain("kept together");
    }

    @Test
    void groupsThatBeginInTurnAreKeptTogether() {
        String table = Tables.drawn(
                "day,customer,y",
                100,
                1,
                (row, random) -> List.of(START.plusDays(row / 5 + row % 5), "c" + row / 5, random.nextDouble()));
        assertThat(new TableTrainer(Settings.defaults()
                                .with(Setting.ALGORITHM, Algorithm.CASCOR)
                                .with(Setting.MAX_UNITS, 0))
                        .withTime("day")
                        .withGroup("customer")
                        .train(Tables.source(table))
                        .toString())
                .contains("latest rows by 'day', with the rows of each 'customer' kept together");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2119-05-01", "1019-05-01"})
    void aMistypedDateIsLeftOutOfTheSeries(String typo) {
        TrainingResult result = TRAINER.train(Tables.source(sales(0, 72).replace("2019-05-01,s5", typo + ",s5")));
        assertThat(result.model().description().series()).contains("12 series over 'month', by 'shop'");
        assertThat(result.model().predict(row(5, 75, false)).value())
                .isCloseTo(mean(5, 75, false), withinPercentage(5));
        assertThat(result.warnings()).anyMatch(warning -> warning.problem().contains("leave out 1 row"));
    }

    @Test
    void aResumedRunRemembersThatItHasNoSeries(@TempDir Path folder) throws IOException {
        Path checkpoint = folder.resolve("m.checkpoint");
        List<byte[]> paused = new ArrayList<>();
        TRAINER.withoutSeries()
                .withModelFile(folder.resolve("m"))
                .withListener(size -> assertThatCode(() -> paused.add(Files.readAllBytes(checkpoint)))
                        .doesNotThrowAnyException())
                .fit(Tables.source(sales(0, 24)));
        Files.write(checkpoint, paused.get(0));
        TableModel resumed = new TableTrainer()
                .withModelFile(folder.resolve("m"))
                .withResume(true)
                .fit(Tables.source(sales(0, 24)));
        assertThat(resumed.description().series()).isEmpty();
    }
}
