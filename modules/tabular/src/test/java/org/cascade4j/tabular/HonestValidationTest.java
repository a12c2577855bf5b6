package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.cascade4j.tabular.internal.Tables.coverage;
import static org.cascade4j.tabular.internal.Tables.drawn;
import static org.cascade4j.tabular.internal.Tables.source;

import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.metrics.Metrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Validation and intervals rest on no row or group that the model has learned. */
class HonestValidationTest {
    private static final TableTrainer TRAINER =
            new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 32));

    /** Each customer has five rows, an age and an income that identify them, and an effect that nothing predicts. */
    private static String customers(int from, int count) {
        return drawn("customer,age,income,calls,y", 5 * count, from, (row, random) -> {
            SplittableRandom own = new SplittableRandom(from + row / 5).split();
            double age = own.nextDouble(20, 70);
            double calls = random.nextGaussian();
            return List.of(
                    "c" + (from + row / 5),
                    age,
                    own.nextDouble(1e4, 9e4),
                    calls,
                    age + 5 * calls + own.nextGaussian(0, 10) + random.nextGaussian());
        });
    }

    /** The rows from one position to another of an endless table, whose noise has a deviation of 1. */
    private static String rows(int from, int to) {
        return Tables.csv("a,b,c,d,e,f,y", to - from, row -> {
            SplittableRandom random = new SplittableRandom(from + row).split();
            double[] cells =
                    DoubleStream.generate(random::nextGaussian).limit(7).toArray();
            cells[6] += cells[0] * cells[1] + Math.sin(2 * cells[2]);
            return Arrays.stream(cells).mapToObj(Double::toString).collect(Collectors.joining(","));
        });
    }

    @Test
    void intervalsHoldForNewGroups() {
        TableModel model = TRAINER.withGroup("customer").fit(source(customers(0, 600)));
        assertThat(coverage(model, customers(10_000, 2000))).isBetween(0.87, 0.93);
    }

    @ParameterizedTest(name = "an update on the rows {0} to {1}")
    @CsvSource({"0, 1100, true", "0, 1000, true", "500, 1500, false", "1000, 1700, false"})
    void anUpdateIsValidatedOnRowsThatAreNewToIt(int from, int to, boolean afresh) {
        TableModel first = TableModel.load(new ByteArrayInputStream(Tables.bytes(TRAINER.fit(source(rows(0, 1000))))));
        TrainingResult update = TRAINER.withInitialModel(first).train(source(rows(from, to)));
        String later = rows(10_000, 14_000);
        assertThat(update.validation().orElseThrow().metrics().rmse())
                .isCloseTo(update.model().evaluate(source(later)).metrics().rmse(), withinPercentage(8));
        assertThat(coverage(update.model(), later)).isBetween(0.87, 0.93);
        assertThat(update.metricsNotes().stream().anyMatch(note -> note.contains("a run without it")))
                .isEqualTo(afresh);
    }

    @Test
    void evenIfTheLearnedRowsWereRoundedSince() {
        TableModel first = TRAINER.fit(source(rows(0, 600)));
        TrainingResult update = TRAINER.withInitialModel(first)
                .train(source(rows(0, 1000).replaceAll("(\\.\\d\\d)\\d+(?=[,\\n])", "$1")));
        assertThat(update.metricsNotes()).anyMatch(note -> note.contains("a run without it"));
        assertThat(coverage(update.model(), rows(10_000, 14_000))).isBetween(0.87, 0.93);
    }

    @Test
    void andOnGroupsThatAreNewToIt() {
        TableModel first = TRAINER.withGroup("customer").fit(source(customers(0, 400)));
        TrainingResult update = TRAINER.withInitialModel(first).train(source(customers(200, 500)));
        Metrics validation = update.validation().orElseThrow().metrics();
        assertThat(validation.rows()).isBetween(1200L, 1500L);
        assertThat(validation.rmse()).isCloseTo(10, within(1.2));
    }
}
