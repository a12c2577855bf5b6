package org.cascade4j.tabular.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.cascade4j.GrowthStep;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.tabular.ConfigFile;
import org.cascade4j.tabular.Interval;
import org.cascade4j.tabular.Prediction;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.TrainingResult;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of every released format. The expected numbers were worked out from docs/model-file.md, without this code. */
class FixturesTest {
    private static final Path FIXTURES = Path.of("src/test/resources/fixtures");
    private static final Map<String, ?> FULL =
            Map.of("mass", "4.5 kg", "kind", "pear", "day", LocalDate.of(2024, 1, 20), "fresh", true);
    private static final Map<String, ?> GAPS = Map.of("mass", -200, "kind", "", "day", "20.01.2024", "fresh", "no");
    private static final Map<String, ?> KNOWN_SHOP =
            Map.of("store", "s07", "kind", "mall", "at", "2024-01-20 13:30", "size", 6.5, "hours", 4);
    private static final Map<String, ?> NEW_SHOP =
            Map.of("store", "new", "kind", "kiosk", "at", "2024-02-03 02:00", "size", "", "hours", 2);

    /** The numbers of version 2 are what its release predicted. */
    @ParameterizedTest
    @CsvSource({
        "v2-log.c4j, 0.20492209267196082, 0.3156860215946533",
        "v3-log.c4j, 0.14135208751884382, 0.23528587518493285"
    })
    void aLogTargetWithZerosAndAnUnseenLevel(String name, double known, double unseen) {
        TableModel stored = TableModel.load(FIXTURES.resolve(name));
        assertThat(stored.predict(Map.of("week", 30, "shop", "b", "size", 4.5)).value())
                .isCloseTo(known, within(1e-12));
        assertThat(stored.predict(Map.of("week", 90, "shop", "new", "size", 2)).value())
                .isCloseTo(unseen, within(1e-12));
    }

    @Test
    void aTextHasTheTokensThatItWasTrainedWith() {
        assertThat(TableModel.load(FIXTURES.resolve("v3-text.c4j"))
                        .predict(Map.of("note", "Très bon, thanks! 😀 很", "size", 3))
                        .probabilities()
                        .get("b"))
                .isCloseTo(0.7871943161136197, within(1e-9));
    }

    /** The numbers are what it predicted when it was stored. */
    @Test
    void aCompactModelWithAConstraint() {
        TableModel stored = TableModel.load(FIXTURES.resolve("v3-compact.c4j"));
        assertThat(stored.predict(Map.of("size", 4.5, "age", 7, "shop", "b")).value())
                .isCloseTo(9.175602353602184, within(1e-9));
        assertThat(stored.predict(Map.of("size", 2, "age", 1, "shop", "new")).value())
                .isCloseTo(2.737965575624483, within(1e-9));
        assertThat(stored.description().increasing()).containsExactly("size");
        assertThat(stored.model().settings().get(Setting.MAX_BYTES)).isEqualTo(6000);
    }

    /** Shop b is a series, and shop c has only the trend. */
    @ParameterizedTest
    @CsvSource({"b, 132.60113249112175, 137.57167313715792", "c, 103.21005495098126, 108.02736693416522"})
    void aLaterRowOfAModelWithSeries(String shop, double value, double upper) {
        Prediction later = TableModel.load(FIXTURES.resolve("v3-series.c4j"))
                .predict(Map.of("month", "2023-03-01", "shop", shop, "price", 1.2));
        assertThat(later.value()).isCloseTo(value, within(1e-9));
        assertThat(later.interval(0.8).upper()).isCloseTo(upper, within(1e-9));
    }

    @Test
    void aCheckpointGoesOnThoughItsTableNowHasAnotherInput(@TempDir Path folder) throws IOException {
        Settings settings = ConfigFile.apply(Settings.defaults(), Map.of("max_units", 64, "members", 2, "bins", 0));
        Path checkpoint = Files.copy(FIXTURES.resolve("v2-weeks.checkpoint"), folder.resolve("m.checkpoint"));
        List<GrowthStep> before = CheckpointFile.read(checkpoint).progress().history();
        TableTrainer trainer =
                new TableTrainer(settings).withModelFile(folder.resolve("m")).withResume(true);
        assertThatThrownBy(() ->
                        trainer.withSettings(settings.with(Setting.SEED, 2L)).fit(FIXTURES.resolve("weeks.csv")))
                .hasMessageContaining("seed");

        TrainingResult result = trainer.train(TableSource.of(FIXTURES.resolve("weeks.csv")));
        assertThat(result.model().columns()).contains("week");
        assertThat(result.model().model().history())
                .startsWith(before.toArray(GrowthStep[]::new))
                .hasSizeGreaterThan(before.size());
        assertThat(result.validation().orElseThrow().metrics().r2()).isGreaterThan(0.85);
    }

    @Test
    void version2CountsWithAnExposureRuleUnitsAndIntervals() {
        TableModel stored = TableModel.load(FIXTURES.resolve("v2-counts.c4j"));
        assertThat(stored.predict(KNOWN_SHOP).value()).isCloseTo(13.68082032224749, within(1e-12));
        assertThat(stored.predict(NEW_SHOP).value()).isCloseTo(2.4224307223383454, within(1e-12));
        Interval interval = stored.predict(KNOWN_SHOP).interval(0.8);
        assertThat(interval.lower()).isBetween(0.0, 13.0);
        assertThat(interval.upper()).isBetween(14.0, 40.0);
        assertThat(stored.model().learningCurve())
                .isNotEmpty()
                .allMatch(step -> step.measure().equals("Poisson deviance"));
    }

    @Test
    void version2EmbeddingsForClasses() {
        TableModel stored = TableModel.load(FIXTURES.resolve("v2-embeddings.c4j"));
        assertThat(stored.predict(KNOWN_SHOP).probabilities().get("high")).isCloseTo(0.8210211120043835, within(1e-12));
        assertThat(stored.predict(NEW_SHOP).probabilities().get("low")).isCloseTo(0.6390059111172935, within(1e-12));
    }

    @Test
    void version1EnsembleOfClasses() {
        TableModel stored = TableModel.load(FIXTURES.resolve("v1-auto.c4j"));
        assertThat(stored.predict(FULL).probabilities().get("mid")).isCloseTo(0.9355355822172237, within(1e-12));
        assertThat(stored.predict(GAPS).probabilities().get("low")).isCloseTo(0.771114114961215, within(1e-12));
        assertThat(stored.model().members()).isEqualTo(2);
        assertThat(stored.model().settings().get(Setting.BINS)).isEqualTo(3);
    }

    @Test
    void version1MixedUnitsForValues() {
        TableModel stored = TableModel.load(FIXTURES.resolve("v1-sdcc.c4j"));
        assertThat(stored.predict(FULL).value()).isCloseTo(10.063273612394392, within(1e-12));
        assertThat(stored.predict(GAPS).value()).isCloseTo(3.6776688772517687, within(1e-12));
        assertThat(stored.model().history()).extracting(GrowthStep::hiddenUnits).containsExactly(0, 1, 2, 3, 4);
        assertThat(stored.model().epochs()).isEqualTo(295);
        assertThat(stored.model().stopReason()).isEqualTo(StopReason.MAX_UNITS);
    }

    @ParameterizedTest
    @CsvSource({
        "v1-sdcc, sdcc, 4",
        "v1-acasper, acasper, 4",
        "v1-auto, auto, 2",
        "v2-sdcc, sdcc, 4",
        "v2-acasper, acasper, 4",
        "v2-auto, auto, 2",
        "v3-sdcc, sdcc, 4",
        "v3-acasper, acasper, 4",
        "v3-auto, auto, 2"
    })
    void checkpointsResume(String fixture, String algorithm, int units, @TempDir Path folder) throws IOException {
        Settings settings = ConfigFile.apply(
                        Settings.defaults(),
                        Map.of(
                                "algorithm",
                                algorithm,
                                "optimiser",
                                "quickprop",
                                "max_units",
                                units,
                                "members",
                                2,
                                "bins",
                                0))
                .with(Setting.OUTPUT_DECAY, 0.0);
        Path checkpoint = Files.copy(FIXTURES.resolve(fixture + ".checkpoint"), folder.resolve("m.checkpoint"));
        List<GrowthStep> before = CheckpointFile.read(checkpoint).progress().history();
        List<GrowthStep> after = new TableTrainer(settings)
                .withMissing("-200")
                .withModelFile(folder.resolve("m"))
                .withResume(true)
                .fit(FIXTURES.resolve("table.csv"))
                .model()
                .history();

        assertThat(after.subList(0, before.size())).isEqualTo(before);
        GrowthStep last = after.get(after.size() - 1);
        assertThat(last.hiddenUnits()).isEqualTo(units);
        assertThat(last.epochs()).isGreaterThan(before.get(before.size() - 1).epochs());
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1-auto.c4j", "v1-sdcc.c4j"})
    void aVersion1ModelIsSavedAgainExactlyAndCanBeExplained(String name) {
        TableModel stored = TableModel.load(FIXTURES.resolve(name));
        TableModel again = TableModel.load(new ByteArrayInputStream(Tables.bytes(stored)));
        assertThat(again.model().predict(again.encode(FULL)))
                .containsExactly(stored.model().predict(stored.encode(FULL)));
        assertThat(stored.explain(FULL).contributions()).containsOnlyKeys(stored.columns());
    }
}
