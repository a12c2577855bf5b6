package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cascade4j.Algorithm;
import org.cascade4j.GrowthStep;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.source.ColumnKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompactTest {
    private static final Settings COMPACT = Settings.defaults()
            .with(Setting.ALGORITHM, Algorithm.COMPACT)
            .with(Setting.MAX_BYTES, 8000)
            .with(Setting.MEMBERS, 2)
            .with(Setting.THREADS, 1);

    private static double truth(double a, double b, int shop) {
        return a * b + (a > 0.5 ? 2 : 0) + shop;
    }

    /** The noise has a deviation of 0.3, and the target one of about 2. */
    private static String table(int rows, long seed) {
        return Tables.drawn("a,b,noise,shop,y", rows, seed, (row, random) -> {
            double a = random.nextDouble(-2, 2);
            double b = random.nextDouble(-2, 2);
            int shop = random.nextInt(4);
            return List.of(a, b, random.nextDouble(), "s" + shop, truth(a, b, shop) + 0.3 * random.nextGaussian());
        });
    }

    private static double rmse(TableModel model) {
        return new Evaluator(model)
                .evaluate(Tables.source(table(1000, 9)))
                .metrics()
                .get(Metric.RMSE);
    }

    @Test
    void oneNetworkLearnsAProductAStepAndLevelsAndKnowsItsOwnError() {
        TrainingResult result = new TableTrainer(COMPACT).train(Tables.source(table(600, 1)));
        TableModel model = result.model();
        assertThat(model.model().members()).isOne();
        assertThat(rmse(model)).isLessThan(0.5);
        assertThat(Tables.coverage(model, table(1000, 9))).isBetween(0.85, 0.98);
        assertThat(model.predict(Map.of("a", -1, "b", 1, "noise", 0.5, "shop", "new"))
                        .value())
                .as("an unseen level is an average one")
                .isCloseTo(truth(-1, 1, 0) + 1.5, within(0.75));
    }

    @Test
    void theBoundsOnUnitsAndRulesAreTheStudentsAndASlopeStaysExact() {
        String line = Tables.drawn("x,y", 200, 1, (row, random) -> List.of(row % 50, 3.14159 * (row % 50) + 7));
        TableModel model = new TableTrainer(COMPACT.with(Setting.MAX_UNITS, 0).with(Setting.RULE_TREES, 0))
                .fit(Tables.source(line));
        assertThat(model.model().hiddenUnits() + model.model().ruleTrees()).isZero();
        assertThat(model.predict(Map.of("x", 80)).value()).isCloseTo(258.327, withinPercentage(0.1));
    }

    @Test
    void aBudgetTooSmallForTheColumnsIsRefusedWithOneThatHoldsThem() {
        TableTrainer trainer = new TableTrainer(COMPACT.with(Setting.MAX_BYTES, 500));
        String refusal = catchThrowableOfType(
                        InvalidInputException.class, () -> trainer.fit(Tables.source(table(100, 1))))
                .getMessage();
        int least = Integer.parseInt(refusal.replaceAll(".*at least (\\d+).*", "$1"));
        assertThat(new TableTrainer(COMPACT.with(Setting.MAX_BYTES, least))
                        .fit(Tables.source(table(100, 1)))
                        .model()
                        .stopReason())
                .isEqualTo(StopReason.MAX_BYTES);
    }

    @Test
    void categoriesThatTellNothingGiveAboutAConstant() {
        String table = Tables.drawn(
                "shop,y", 200, 1, (row, random) -> List.of("s" + row % 20, row / 20 % 2 == 0 ? "yes" : "no"));
        assertThat(new TableTrainer(COMPACT)
                        .fit(Tables.source(table))
                        .predict(Map.of("shop", "s3"))
                        .probabilities()
                        .get("yes"))
                .isCloseTo(0.5, within(0.1));
    }

    @Test
    void freeTextIsLeftOutUnlessItWasAskedFor() {
        String table = Tables.drawn(
                "x,note,y",
                100,
                1,
                (row, random) -> List.of(
                        random.nextDouble(),
                        "the visit number " + row + " was " + (row % 2 == 0 ? "good" : "bad") + " for us",
                        row % 2));
        assertThat(new TableTrainer(COMPACT)
                        .fit(Tables.source(table))
                        .description()
                        .toString())
                .contains("cannot hold free text");
        assertThatThrownBy(() -> new TableTrainer(COMPACT)
                        .withColumnKind(ColumnKind.TEXT, "note")
                        .fit(Tables.source(table)))
                .hasMessageContaining("'note' cannot be used");
    }

    @Test
    void aLargeModelIsCompactedAndThenKeepsItsBudgetAsItLearnsMore() {
        TableModel large = new TableTrainer(Tables.SMALL_AUTO).fit(Tables.source(table(200, 1)));
        TableModel small = new TableTrainer(COMPACT).withInitialModel(large).fit(Tables.source(table(200, 2)));
        TableModel later = new TableTrainer(Settings.defaults().with(Setting.MEMBERS, 2))
                .withInitialModel(small)
                .fit(Tables.source(table(800, 3)));
        assertThat(small.model().members()).isOne();
        assertThat(later.model().settings().get(Setting.MAX_BYTES)).isEqualTo(8000);
        assertThat(rmse(later)).isLessThan(rmse(small));
    }

    @Test
    void aResumedRunEndsLikeAnUnbrokenOne(@TempDir Path folder) {
        TableTrainer trainer = new TableTrainer(COMPACT).withModelFile(folder.resolve("m"));
        List<GrowthStep> seen = new ArrayList<>();
        TableModel stopped = trainer.withListener(seen::add)
                .withProgress(new TrainingListener() {
                    @Override
                    public boolean cancelled() {
                        return !seen.isEmpty();
                    }
                })
                .fit(Tables.source(table(100, 1)));
        assertThat(stopped.model().stopReason()).isEqualTo(StopReason.INTERRUPTED);
        assertThat(Tables.bytes(trainer.withResume(true).fit(Tables.source(table(100, 1)))))
                .isEqualTo(Tables.bytes(new TableTrainer(COMPACT).fit(Tables.source(table(100, 1)))));
    }
}
