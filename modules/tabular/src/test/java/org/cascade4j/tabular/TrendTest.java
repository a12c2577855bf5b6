package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.metrics.Metrics;
import org.cascade4j.tabular.source.ColumnKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Past its training range, a model goes on as far as the rows at that end bear out. */
class TrendTest {
    private static final LocalDate START = LocalDate.of(2021, 1, 1);
    private static final Settings QUICK = Settings.defaults().with(Setting.MAX_UNITS, 16);

    private static TableModel along(DoubleUnaryOperator function) {
        return new TableTrainer(QUICK).fit(Tables.source(Tables.drawn("x,z,y", 800, 1, (row, random) -> {
            double x = random.nextDouble(10);
            return List.of(x, random.nextGaussian(), function.applyAsDouble(x) + random.nextGaussian(0, 0.5));
        })));
    }

    private static double at(TableModel model, double x) {
        return model.predict(Map.of("x", x, "z", 0)).value();
    }

    @Test
    void aLineGoesOnAtBothEndsButAWildCellDoesNotRunAway() {
        TableModel model = along(x -> 3 * x);
        assertThat(at(model, 15)).isCloseTo(45, within(1.5));
        assertThat(at(model, -4)).isCloseTo(-12, within(1.5));
        assertThat(at(model, 1e9)).isCloseTo(60, within(3.0));
    }

    @Test
    void aPlateauStaysFlatWhileTheOtherEndGoesOn() {
        TableModel model = along(x -> 3 * Math.min(x, 6));
        assertThat(at(model, 18)).isCloseTo(18, within(1.0));
        assertThat(at(model, -5)).isLessThan(-7);
    }

    /** Several rows a day at random, which are no series, with a season and a rise of a tenth a day. */
    private static String orders(int from, int days, int rows, DoubleUnaryOperator target) {
        return Tables.drawn("day,size,y", rows, from, (row, random) -> {
            int day = from + random.nextInt(days);
            double size = random.nextGaussian();
            double mean = 100 + day / 10.0 + 10 * Math.sin(2 * Math.PI * day / 365.2425) + 4 * size;
            return List.of(START.plusDays(day), size, target.applyAsDouble(mean + random.nextGaussian(0, 2)));
        });
    }

    @ParameterizedTest
    @CsvSource({"squared, false, false", "squared, false, true", "poisson, false, false", "squared, true, false"})
    void aDatesTrendGoesOnBesideItsSeason(String loss, boolean logTarget, boolean byTime) {
        boolean grows = logTarget || loss.equals("poisson");
        DoubleUnaryOperator target = value -> grows ? Math.exp(value / 100) : value;
        TableTrainer trainer = new TableTrainer(QUICK.with("loss", loss).with(Setting.LOG_TARGET, logTarget));
        TrainingResult result =
                (byTime ? trainer.withTime("day") : trainer).train(Tables.source(orders(0, 1095, 3000, target)));
        Metrics later = new Evaluator(result.model())
                .withInterval(0.9)
                .evaluate(Tables.source(orders(1095, 180, 1000, target)))
                .metrics();
        double noise = grows ? 0.02 * Math.exp(2.25) : 2;
        assertThat(result.model().description().series()).isEmpty();
        assertThat(later.rmse()).isLessThan(1.4 * noise);
        assertThat(later.get(Metric.COVERAGE)).isBetween(0.8, 0.98);
        assertThat(result.latestPeriod().orElseThrow().metrics().rmse()).isLessThan(1.6 * noise);
    }

    @Test
    void anUpdateKeepsTheTrend() {
        TableModel first = new TableTrainer(QUICK).fit(Tables.source(orders(0, 1095, 3000, value -> value)));
        TableModel updated =
                new TableTrainer().withInitialModel(first).fit(Tables.source(orders(1095, 180, 500, value -> value)));
        assertThat(updated.evaluate(Tables.source(orders(1275, 180, 500, value -> value)))
                        .metrics()
                        .rmse())
                .isLessThan(3.5);
        assertThat(updated.evaluate(Tables.source(orders(1, 1000, 500, value -> value)))
                        .metrics()
                        .rmse())
                .isLessThan(3.5);
    }

    @Test
    void aPerfectLineInADateIsLearned() {
        TableModel model = new TableTrainer(QUICK)
                .withoutSeries()
                .fit(Tables.source(Tables.csv("day,y", 200, row -> START.plusDays(row) + "," + (2.5 * row))));
        assertThat(model.predict(Map.of("day", START.plusDays(260))).value()).isCloseTo(650, within(1.0));
    }

    @ParameterizedTest
    @CsvSource({"P1D, 2", "P7D, 1", "P1M, 1", "P3M, 1", "P1Y, 0"})
    void datesGetOnlyTheCyclesThatTheirSpacingCanShow(Period spacing, long cycles) {
        TableModel model = new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 0))
                .fit(Tables.source(Tables.drawn(
                        "day,y",
                        400,
                        1,
                        (row, random) -> List.of(START.plus(spacing.multipliedBy(row)), random.nextGaussian()))));
        assertThat(model.trained().cascade().preprocessor().encoders().stream()
                        .filter(FeatureEncoder.Cyclic.class::isInstance)
                        .count())
                .isEqualTo(cycles);
    }

    private static String customers(int first, int count, int rowsEach) {
        return Tables.drawn("customer_id,age,calls,y", count * rowsEach, first, (row, random) -> {
            int id = first + row / rowsEach;
            SplittableRandom own = new SplittableRandom(id);
            double age = own.nextDouble(20, 80);
            double calls = random.nextGaussian();
            return List.of(id, age, calls, age + own.nextGaussian(0, 10) + 3 * calls + random.nextGaussian());
        });
    }

    @Test
    void aRepeatingIdIsACategoryAndNewOnesAreValidatedAndCovered() {
        TrainingResult result = new TableTrainer(QUICK).train(Tables.source(customers(1000, 300, 8)));
        assertThat(result.data().columns().get(0).kind()).isEqualTo(ColumnKind.CATEGORY);
        assertThat(result.validation().orElseThrow().metrics().rmse()).isLessThan(3);
        assertThat(result.unseenIds().orElseThrow().metrics().rmse()).isBetween(8.0, 13.0);
        Metrics others = new Evaluator(result.model())
                .withInterval(0.9)
                .evaluate(Tables.source(customers(5000, 1000, 1)))
                .metrics();
        assertThat(others.rmse())
                .as("age alone leaves 10, and the mean leaves 20")
                .isLessThan(11.5);
        assertThat(others.get(Metric.COVERAGE)).isBetween(0.8, 0.97);
    }
}
