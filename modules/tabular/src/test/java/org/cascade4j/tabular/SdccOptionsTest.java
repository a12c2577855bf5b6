package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.GrowthStep;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** SDCC with siblings in any layer, and a λ that it chooses. */
class SdccOptionsTest {
    /** Candidates that hardly train win almost at random, so many join an earlier layer. */
    private static final Settings SETTINGS = Settings.paper(Algorithm.SDCC)
            .with(Setting.ANY_LAYER, true)
            .with("lambda", "auto")
            .with(Setting.MAX_EPOCHS, 2)
            .with(Setting.MAX_UNITS, 30);

    private static final String TABLE = Tables.drawn("a,b,c,d,e,f,y", 150, 1, (row, random) -> {
        List<Object> cells = new ArrayList<>(random.doubles(6, -1, 1).boxed().toList());
        cells.add(random.nextBoolean() ? "black" : "white");
        return cells;
    });

    @ParameterizedTest
    @EnumSource(names = {"CPU", "ND4J"})
    void theNetworkComputesWhatTheEngineMeasured(Engine engine) {
        TrainingResult result = new TableTrainer(SETTINGS.with(Setting.ENGINE, engine)).train(Tables.source(TABLE));
        Network network = result.model().trained().cascade().network();
        assertThat(network.weights()).as("weights from units that joined later").contains(0);
        double squares = TABLE.lines()
                .skip(1)
                .map(line -> line.split(","))
                .mapToDouble(cells -> Math.pow(
                        network.forward(Arrays.stream(cells, 0, 6)
                                        .mapToDouble(Double::parseDouble)
                                        .toArray())[0]
                                - (cells[6].equals("white") ? 0.5 : -0.5),
                        2))
                .average()
                .orElseThrow();
        List<GrowthStep> history = result.model().model().history();
        assertThat(history.get(history.size() - 1).trainError()).isCloseTo(squares, within(1e-4));
    }

    @Test
    void aResumedRunEndsAsAnUnbrokenOne(@TempDir Path folder) throws IOException {
        Path checkpoint = folder.resolve("m.checkpoint");
        List<byte[]> paused = new ArrayList<>();
        TableModel unbroken = new TableTrainer(SETTINGS)
                .withModelFile(folder.resolve("m"))
                .withListener(size -> assertThatCode(() -> paused.add(Files.readAllBytes(checkpoint)))
                        .doesNotThrowAnyException())
                .fit(Tables.source(TABLE));
        assertThat(Files.write(checkpoint, paused.get(paused.size() - 3)))
                .content()
                .contains("installed_layers");
        TableTrainer bare = new TableTrainer(Settings.defaults().with(Setting.ALGORITHM, Algorithm.SDCC))
                .withModelFile(folder.resolve("m"))
                .withResume(true);
        assertThatThrownBy(() ->
                        bare.withSettings(SETTINGS.with(Setting.LAMBDA, 0.8)).fit(Tables.source(TABLE)))
                .hasMessageContaining("lambda auto");
        assertThat(Tables.bytes(bare.fit(Tables.source(TABLE)))).isEqualTo(Tables.bytes(unbroken));
        assertThat(TableModel.load(folder.resolve("m")).description().settings())
                .containsEntry("lambda", "auto");
    }
}
