package org.cascade4j.tabular.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.cascade4j.Algorithm;
import org.cascade4j.Examples;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Model;
import org.cascade4j.Settings;
import org.cascade4j.Trainer;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

class FilesTest {
    private static final String TABLE = Tables.csv(
            "x,kind,day,y",
            40,
            row -> (row == 5 ? "" : Math.sin(row)) + ",k" + row % 3 + ",2024-01-" + (1 + row % 28) + ","
                    + (Math.sin(3 * row) > 0 ? "a" : "b"));
    private static final Trained MODEL = Tables.trained(TABLE);

    @TempDir
    Path folder;

    private Path saved() {
        Path file = folder.resolve("m.c4j");
        ModelFile.write(file, MODEL);
        return file;
    }

    private static String predictions(Trained model) {
        return Tables.predict(model, TABLE, ReadOptions.DEFAULTS, true);
    }

    @Test
    void aModelReloadsWholeEvenWithOtherLineEnds() throws IOException {
        Path file = saved();
        Files.writeString(file, Files.readString(file).replace("\n", "\r\n"));
        Trained loaded = ModelFile.read(file);
        assertThat(loaded)
                .usingRecursiveComparison()
                .ignoringFields("fitted.settings")
                .isEqualTo(MODEL);
        assertThat(loaded.fitted().settings()).isEqualTo(MODEL.fitted().settings());
        assertThat(predictions(loaded)).isEqualTo(predictions(MODEL));
    }

    @Test
    void aCutOrCorruptedModelIsRefusedOrUnchanged() throws IOException {
        Path file = saved();
        byte[] whole = Files.readAllBytes(file);
        String expected = predictions(MODEL);
        SplittableRandom random = new SplittableRandom(5);
        int refused = 0;
        for (int trial = 0; trial < 400; trial++) {
            byte[] damaged = Arrays.copyOf(whole, trial % 4 == 0 ? random.nextInt(1, whole.length - 2) : whole.length);
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            Files.write(file, damaged);
            try {
                assertThat(predictions(ModelFile.read(file))).isEqualTo(expected);
            } catch (InvalidInputException refusal) {
                assertThat(refusal).hasMessageNotContaining("\n");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(380);
    }

    @Test
    void aNewerOrForeignFileIsToldApart() throws IOException {
        Path file = saved();
        Files.writeString(file, Files.readString(file).replaceFirst("\"version\" : \\d+", "\"version\" : 99"));
        assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContainingAll("version 99", "newer release");
        Files.writeString(file, TABLE);
        assertThatThrownBy(() -> ModelFile.read(file)).hasMessageEndingWith("is not a Cascade4j model file");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoDraft() throws IOException {
        Path file = Files.writeString(folder.resolve("kept"), "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(1);
                    throw new IOException("disk full");
                }))
                .hasMessageEndingWith("disk full");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("kept");
    }

    @Test
    void aModelOfArraysIsSavedAndLoaded() {
        INDArray features = Nd4j.createFromArray(new double[][] {{0, 1}, {1, 0}, {1, 1}, {0, 0}});
        Model model =
                new Trainer(Tables.ALL_ROWS).fit(Examples.regression(features, Nd4j.createFromArray(1.0, 2, 4, 8)));
        TableModel.of(model).save(folder.resolve("m"));
        assertThat(TableModel.load(folder.resolve("m")).model().predict(features))
                .isEqualTo(model.predict(features));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "max_unit: 3|line 1: unknown setting 'max_unit'; did you mean 'max_units'?",
                "seed: 1\\npool: 0|line 2: pool must be",
                "pool: 2\\npool: 3|once",
                "pool: {a: 1}|one plain value",
                "pool = 3|must hold lines",
                "a: 'b|not valid YAML"
            })
    void aBadConfigIsRefusedWithItsLine(String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("c.yaml"), text.replace("\\n", "\n"));
        assertThatThrownBy(() -> ConfigFile.read(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @EnumSource(names = {"CASCOR", "SDCC", "CASPER", "ACASPER"})
    void thePaperConfigsAreThePaperSettings(Algorithm algorithm) {
        Path file = Path.of(System.getProperty("cascade4j.root"), "configs", "paper-" + Names.of(algorithm) + ".yaml");
        assertThat(ConfigFile.apply(Settings.defaults(), ConfigFile.read(file))).isEqualTo(Settings.paper(algorithm));
    }
}
