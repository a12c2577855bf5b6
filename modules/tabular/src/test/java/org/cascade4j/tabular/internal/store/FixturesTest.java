package org.cascade4j.tabular.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.cascade4j.GrowthStep;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.ColumnRoles;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of every released format. The expected numbers were worked out from docs/model-file.md, without this code. */
class FixturesTest {
    private static final Path FIXTURES = Path.of("src/test/resources/fixtures");
    private static final Map<String, ?> FULL =
            Map.of("mass", "4.5 kg", "kind", "pear", "day", LocalDate.of(2024, 1, 20), "fresh", true);
    private static final Map<String, ?> GAPS = Map.of("mass", -200, "kind", "", "day", "20.01.2024", "fresh", "no");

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
    @CsvSource({"sdcc, 4", "acasper, 4", "auto, 2"})
    void version1CheckpointsResume(String algorithm, int units) {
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
        DataSplits problem = DatasetBuilder.read(
                        Source.of(FIXTURES.resolve("table.csv")),
                        ReadOptions.DEFAULTS.following(List.of("-200"), false),
                        ColumnRoles.GUESSED,
                        Precision.FLOAT32,
                        warning -> {})
                .problem(settings, null, null);
        Checkpoint paused = CheckpointFile.read(FIXTURES.resolve("v1-" + algorithm + ".checkpoint"));
        Cascade finished = Trained.fit(problem, settings, Monitor.NONE, paused).fitted();

        List<GrowthStep> before = paused.progress().history();
        assertThat(finished.history().subList(0, before.size())).isEqualTo(before);
        GrowthStep last = finished.history().get(finished.history().size() - 1);
        assertThat(last.hiddenUnits()).isEqualTo(units);
        assertThat(last.epochs()).isGreaterThan(paused.progress().latest().epochs());
    }
}
