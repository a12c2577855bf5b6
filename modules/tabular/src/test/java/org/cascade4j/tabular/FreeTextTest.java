package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.sparse.Tokens;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.source.ColumnKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column of free text is learned from without a flag, and held only as hashes. */
class FreeTextTest {
    private static final TableTrainer TRAINER = new TableTrainer(Tables.SMALL_AUTO);
    private static final List<String> MOODS = List.of("awful", "average", "splendid");
    private static final String REVIEWS = reviews(900, 1, MOODS);
    private static final TrainingResult TRAINED =
            TRAINER.withTest(Tables.source(reviews(600, 2, MOODS))).train(Tables.source(REVIEWS));
    private static final TableModel MODEL = TRAINED.model();

    /** Eight words that say nothing, of 3,000. */
    private static String filler(SplittableRandom random) {
        return random.ints(8, 0, 3000)
                .mapToObj(word ->
                        "" + (char) ('a' + word % 26) + (char) ('a' + word / 26 % 26) + (char) ('a' + word / 676))
                .collect(Collectors.joining(" "));
    }

    /** One word gives the class in 80% of the rows, and is drawn at random in the rest. So the least log loss is 0.485. */
    private static String reviews(int rows, long seed, List<String> moods) {
        return Tables.drawn(
                "review,stars",
                rows,
                seed,
                (row, random) -> List.of(
                        "the food was " + moods.get(random.nextInt(5) == 0 ? random.nextInt(3) : row % 3) + " "
                                + filler(random),
                        List.of("low", "mid", "high").get(row % 3)));
    }

    private static double logLoss(Evaluation evaluation) {
        return evaluation.metrics().get(Metric.LOG_LOSS);
    }

    @Test
    void textAndALabelAloneTrainAndValidationHoldsOnNewRows() {
        assertThat(MODEL.columns()).containsExactly("review");
        assertThat(TRAINED.data().columns().get(0).kind()).isEqualTo(ColumnKind.TEXT);
        assertThat(logLoss(TRAINED.test().orElseThrow())).isLessThan(0.6);
        assertThat(logLoss(TRAINED.validation().orElseThrow()))
                .isCloseTo(logLoss(TRAINED.test().orElseThrow()), within(0.08));
        assertThat(TRAINED.phases()).extracting(Phase::name).contains("sparse");
    }

    @Test
    void aFileAMapAndASavedModelAgreeHoweverTheTextIsTyped() {
        TableModel loaded = TableModel.load(new ByteArrayInputStream(Tables.bytes(MODEL)));
        Map<String, Double> expected =
                MODEL.predict(Map.of("review", "so splendid")).probabilities();
        assertThat(expected.get("high")).isGreaterThan(0.7);
        try (Stream<PredictedRow> rows =
                new BatchPredictor(loaded).stream(Tables.source("review\n\"So,\n  ＳＰＬＥＮＤＩＤ.\"\n"))) {
            assertThat(rows.toList()
                            .get(0)
                            .prediction()
                            .orElseThrow()
                            .probabilities()
                            .get("high"))
                    .isCloseTo(expected.get("high"), within(1e-9));
        }
        assertThat(loaded.predict(Map.of("review", "NA")).probabilities())
                .isEqualTo(
                        MODEL.predict(Collections.singletonMap("review", null)).probabilities());
        assertThat(MODEL.predict(Map.of("review", "splendid ".repeat(999))).drift())
                .isEmpty();
        assertThat(new String(Tables.bytes(MODEL), StandardCharsets.UTF_8)).doesNotContain("splendid", "food");
    }

    @Test
    void anExplanationHasOneContributionForTheTextAndNamesItsWeightiestWord() {
        Map<String, String> row = Map.of("review", "the food was Splendid aba");
        Explanation explanation = MODEL.explain(row);
        double high = explanation.prediction().probabilities().get("high");
        assertThat(explanation.contributions()).containsOnlyKeys("review");
        assertThat(explanation.total()).isCloseTo(Math.log(high / (1 - high)), within(1e-6));

        double without = MODEL.predict(Map.of("review", "the food was aba"))
                .probabilities()
                .get("high");
        Map.Entry<String, Double> weightiest = new Explainer(MODEL)
                .words(row)
                .get("review")
                .entrySet()
                .iterator()
                .next();
        assertThat(weightiest.getKey()).isEqualTo("splendid");
        assertThat(weightiest.getValue())
                .isCloseTo(explanation.total() - Math.log(without / (1 - without)), within(1e-6));

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Explainer(MODEL).writeCsv(Tables.source("review\nthe food was Splendid aba\n"), out);
        assertThat(out.toString(StandardCharsets.UTF_8))
                .startsWith("prediction,base,contribution_review,words_review")
                .contains("\"splendid (+");
    }

    @Test
    void textThatSaysNothingIsLeftOutUnlessAskedForAndThenFlattersNoValidation() {
        String table = Tables.drawn(
                "x,note,y", 600, 1, (row, random) -> List.of(row % 7, filler(random), row % 7 + random.nextGaussian()));
        TrainingResult result = TRAINER.train(Tables.source(table));
        assertThat(result.model().columns()).containsExactly("x");
        assertThat(result.warnings())
                .anyMatch(warning -> warning.problem().contains("'note': free text that adds nothing"));

        TrainingResult kept = TRAINER.withColumnKind(ColumnKind.TEXT, "note").train(Tables.source(table));
        assertThat(kept.model().columns()).containsExactly("x", "note");
        assertThat(kept.validation().orElseThrow().metrics().get(Metric.RMSE)).isBetween(0.93, 1.1);
    }

    @Test
    void aNameThatOnlyRepeatsAnotherColumnIsLeftOut() {
        String table = Tables.drawn(
                "sex,name,y",
                600,
                1,
                (row, random) -> List.of(
                        row % 2,
                        (row % 2 == 0 ? "Mr " : "Mrs ") + filler(random),
                        row % 2 + random.nextGaussian(0, 0.5)));
        assertThat(TRAINER.fit(Tables.source(table)).columns()).containsExactly("sex");
    }

    @Test
    void aGroupsOwnWordsDoNotGiveItsTargetAway() {
        String table = Tables.drawn("author,post,y", 600, 1, (row, random) -> {
            SplittableRandom author = new SplittableRandom(row / 6).split();
            return List.of("a" + row / 6, filler(author) + " " + filler(random), author.nextGaussian());
        });
        assertThat(TRAINER.withGroup("author")
                        .train(Tables.source(table))
                        .validation()
                        .orElseThrow()
                        .metrics()
                        .r2())
                .isLessThan(0.1);
    }

    @Test
    void anUpdateLearnsNewWordsAndKeepsTheOld() {
        TableModel updated = TRAINER.withInitialModel(MODEL)
                .fit(Tables.source(reviews(600, 3, List.of("dreadful", "middling", "gorgeous"))));
        for (String word : List.of("splendid", "gorgeous")) {
            assertThat(updated.predict(Map.of("review", "the food was " + word + " " + filler(new SplittableRandom(1))))
                            .probabilities()
                            .get("high"))
                    .as(word)
                    .isGreaterThan(0.7);
        }
    }

    @Test
    void anUpdateOnTheSameRowsDoesNotLearnThemByHeart() {
        TrainingResult again = TRAINER.withInitialModel(MODEL)
                .withTest(Tables.source(reviews(600, 2, MOODS)))
                .train(Tables.source(REVIEWS));
        assertThat(logLoss(again.validation().orElseThrow()))
                .isCloseTo(logLoss(again.test().orElseThrow()), within(0.08));
        assertThat(logLoss(again.test().orElseThrow()))
                .isLessThan(0.6)
                .isLessThan(1.01 * logLoss(TRAINED.test().orElseThrow()));
    }

    @Test
    void aResumedRunOnOtherThreadsGivesTheSameModel(@TempDir Path folder) throws IOException {
        TableTrainer trainer = TRAINER.withModelFile(folder.resolve("m"));
        TableModel unbroken = trainer.withListener(size -> {
                    if (size.hiddenUnits() == 0) {
                        assertThatCode(() -> Files.copy(folder.resolve("m.checkpoint"), folder.resolve("paused")))
                                .doesNotThrowAnyException();
                    }
                })
                .fit(Tables.source(REVIEWS));
        Files.copy(folder.resolve("paused"), folder.resolve("m.checkpoint"));
        assertThat(Tables.bytes(trainer.withSettings(Tables.SMALL_AUTO.with(Setting.THREADS, 3))
                        .withResume(true)
                        .fit(Tables.source(REVIEWS))))
                .isEqualTo(Tables.bytes(unbroken));
    }

    @Test
    void aPapersAlgorithmLearnsFromTheScores() {
        TableModel model = new TableTrainer(Settings.defaults()
                        .with(Setting.ALGORITHM, Algorithm.SDCC)
                        .with(Setting.MAX_UNITS, 1))
                .fit(Tables.source(REVIEWS));
        assertThat(model.inputNames()).containsExactly("review score 1", "review score 2", "review score 3");
        assertThat(logLoss(model.evaluate(Tables.source(reviews(600, 2, MOODS)))))
                .isLessThan(0.62);
    }

    @Test
    void theLastRowsOfALongColumnAreReadAsWellAsTheFirst() {
        TableModel model = new TableTrainer(
                        Tables.SMALL_AUTO.with(Setting.MAX_UNITS, 0).with(Setting.RULE_TREES, 0))
                .fit(Tables.source(Tables.csv(
                        "note,y",
                        56_000,
                        row -> "no " + row + " is " + (row < 52_000 ? "ok,0" : row % 2 == 0 ? "up,1" : "ok,0"))));
        assertThat(model.predict(Map.of("note", "no 7 is up")).label()).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Can't wait!! 😀 Café №5|can t wait ! ! 😀 café no5",
                "很好吃 ok|很 好 吃 ok",
                "नमस्ते, दुनिया|नमस्ते दुनिया",
                "❤️ $5 soft\u00adly|❤ $ 5 softly"
            })
    void wordsAreFoundInAnyScript(String text, String words) {
        assertThat(String.join(" ", Tokens.words(text))).isEqualTo(words);
    }
}
