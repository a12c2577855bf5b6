package org.cascade4j.tabular.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.cascade4j.Examples;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Model;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Trainer;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

class ModelFileTest {
    private static final String TABLE = Tables.csv(
            "x,kind,day,y",
            40,
            row -> (row == 5 ? "" : Math.sin(row)) + ",k" + row % 3 + ",2024-01-" + (1 + row % 28) + ","
                    + (Math.sin(3 * row) > 0 ? "a" : "b"));
    private static final TableModel MODEL = Tables.trained(TABLE);

    @TempDir
    Path folder;

    private Path saved() {
        Path file = folder.resolve("m.c4j");
        MODEL.save(file);
        return file;
    }

    private static String predictions(TableModel model) {
        return Tables.predict(model, TABLE);
    }

    @ParameterizedTest
    @CsvSource({"auto, float32, store", "auto, float32, sales", "auto, float64, sales", "sdcc, float64, kind"})
    void aModelReloadsWholeEvenWhenItsJsonIsLaidOutAnew(String algorithm, String precision, String target)
            throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        String table = Tables.csv("x,day,store,kind,sales", 600, row -> {
            int store = random.nextInt(60);
            double x = random.nextGaussian();
            return (row % 50 == 0 ? "" : x) + ","
                    + LocalDateTime.of(2020, 1, 1, 0, 1).plusHours(31L * row) + ",s"
                    + (target.equals("store") ? store % 3 : store) + ",k" + row % 2 + ","
                    + (store % 7 + (x > 0 ? 3.5 : 0) + random.nextDouble());
        });
        Settings settings = Tables.SMALL_AUTO
                .with("algorithm", algorithm)
                .with("precision", precision)
                .with(Setting.MAX_UNITS, 4);
        TableModel model = new TableTrainer(settings).withTarget(target).fit(Tables.source(table));
        String laidOut =
                Json.MAPPER.readTree(Tables.bytes(model)).toPrettyString().replace("\n", "\r\n");

        TableModel loaded = TableModel.load(Files.writeString(folder.resolve("m"), laidOut));

        assertThat(Tables.predict(loaded, table)).isEqualTo(Tables.predict(model, table));
        assertThat(loaded.trained().summary()).isEqualTo(model.trained().summary());
        assertThat(loaded.trained().schema()).isEqualTo(model.trained().schema());
        assertThat(loaded.trained().profile()).isEqualTo(model.trained().profile());
        assertThat(loaded.trained().intervals())
                .usingRecursiveComparison()
                .isEqualTo(model.trained().intervals());
        assertThat(Tables.bytes(loaded)).isEqualTo(Tables.bytes(model));
    }

    @Test
    void aWeightTakesUnderSixBytesWithAllElseInTheFile() {
        Settings large = Tables.SMALL_AUTO
                .with(Setting.MAX_UNITS, 64)
                .with(Setting.UNIT_PATIENCE, 0)
                .with(Setting.RULE_TREES, 0)
                .with(Setting.BINS, 20)
                .with(Setting.STAGE_STEPS, 20);
        SplittableRandom random = new SplittableRandom(1);
        double[][] rows =
                Stream.generate(() -> random.doubles(7).toArray()).limit(500).toArray(double[][]::new);
        Arrays.stream(rows).forEach(row -> row[6] = Math.sin(9 * row[0] * row[1]) + row[2] * row[3]);
        TableModel model = new TableTrainer(large).fit(TableSource.of(rows));
        int weights = model.model().members() * model.model().connections();
        assertThat(weights).isGreaterThan(15_000);
        assertThat(Tables.bytes(model).length).isLessThan(6 * weights);
    }

    @Test
    void numbersArePackedExactly() {
        double[] floats = {1, -0.0, 0.1f, Double.NaN, Double.NEGATIVE_INFINITY};
        double[] doubles = {1, 0.1, Double.MAX_VALUE, Double.MIN_VALUE};
        assertThat(PackedNumbers.of(floats).type()).isEqualTo(Precision.FLOAT32);
        assertThat(Arrays.equals(PackedNumbers.of(floats).doubles(), floats)).isTrue();
        assertThat(PackedNumbers.of(doubles).doubles()).containsExactly(doubles);
        // As Python's base64.b64encode(zlib.compress(struct.pack("<f", 1))) has it.
        assertThat(new PackedNumbers(Precision.FLOAT32, 1, "eJxjYGiwBwABQwDA").doubles())
                .containsExactly(1);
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
                assertThat(predictions(TableModel.load(file))).isEqualTo(expected);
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
        Files.writeString(file, Files.readString(file).replaceFirst("\"version\":\\d+", "\"version\":99"));
        assertThatThrownBy(() -> TableModel.load(file)).hasMessageContainingAll("version 99", "newer release");
        Files.writeString(file, TABLE);
        assertThatThrownBy(() -> TableModel.load(file)).hasMessageEndingWith("is not a Cascade4j model file");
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
}
