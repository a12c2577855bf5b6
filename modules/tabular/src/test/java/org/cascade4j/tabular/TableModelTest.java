package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableModelTest {
    private static final String TABLE = Tables.csv(
            "Height,colour,born,weight,size",
            120,
            row -> (row == 7 ? "-1" : 150 + row % 50) + ","
                    + List.of("red", "green", "7").get(row % 3) + ","
                    + LocalDate.of(2000, 1, 1).plusDays(37L * row) + "," + (40 + row % 23) + " kg,"
                    + (row % 50 + 10 * (row % 3) > 35 ? "big" : "small"));

    @TempDir
    Path folder;

    private TableModel model(String target) throws IOException {
        return new TableTrainer(Tables.SMALL_AUTO)
                .withTarget(target)
                .withMissing("-1")
                .fit(Files.writeString(folder.resolve("t.csv"), TABLE));
    }

    private static Map<String, Object> row(Object height, Object colour, Object born, Object weight) {
        Map<String, Object> row =
                new HashMap<>(Map.of("colour", colour, "born", born, "weight", weight, "size", "big"));
        row.put("height", height);
        return row;
    }

    @Test
    void aMapPredictsAsTheSameRowOfAFileDoes() throws IOException {
        TableModel model = model("size");
        model.save(folder.resolve("m"));
        List<String> expected = Tables.predict(
                        TableModel.load(folder.resolve("m")),
                        "Height,colour,born,weight\n171,7,2003-04-05,50 kg\nNA,blue,2003-04-05,61\n")
                .lines()
                .skip(1)
                .toList();
        LocalDate born = LocalDate.of(2003, 4, 5);
        List<List<Map<String, Object>>> spellings = List.of(
                List.of(
                        row(171, 7.0, born, 50),
                        row("171.0", "7", "5 Apr 2003", "50 kg"),
                        row(171L, 7, born.atStartOfDay(ZoneOffset.UTC), 50f)),
                List.of(
                        row(null, "blue", born, 61),
                        row(-1, "BLUE", born.atStartOfDay(), "61"),
                        row(Double.NaN, "pink", born, 61)));
        for (int index = 0; index < 2; index++) {
            String[] cells = expected.get(index).split(",", -1);
            for (Map<String, Object> row : spellings.get(index)) {
                Prediction prediction = model.predict(row);
                assertThat(prediction.label()).isEqualTo(cells[0]);
                assertThat(prediction.probabilities().get("big"))
                        .isCloseTo(Double.parseDouble(cells[1]), within(1e-12));
            }
        }
        assertThat(model.inputNames())
                .startsWith("Height", "Height missing", "colour=7")
                .hasSameSizeAs(model.encode(spellings.get(0).get(0)));
    }

    @Test
    void aModelLoadsFromAStreamAndFromInsideAJar() throws IOException {
        TableModel model = model("weight");
        Path jar = folder.resolve("app.jar");
        try (FileSystem inside = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            model.save(inside.getPath("m.c4j"));
        }
        try (FileSystem inside = FileSystems.newFileSystem(jar);
                InputStream in = Files.newInputStream(inside.getPath("m.c4j"))) {
            assertThat(Tables.bytes(TableModel.load(inside.getPath("m.c4j")))).isEqualTo(Tables.bytes(model));
            assertThat(Tables.bytes(TableModel.load(in))).isEqualTo(Tables.bytes(model));
            assertThat(in.read()).as("the stream is left open").isEqualTo(-1);
        }
        assertThat(TableModel.loadResource(getClass(), "/fixtures/v1-sdcc.c4j")
                        .model()
                        .epochs())
                .isEqualTo(295);
        assertThatThrownBy(() -> TableModel.loadResource(getClass(), "fixtures/v1-sdcc.c4j"))
                .hasMessageContaining("starts with a slash");
    }

    @Test
    void aBatchAndTheEncodedModelPredictAsSingleRowsDo() throws IOException {
        TableModel model = model("weight");
        List<Map<String, Object>> rows = IntStream.range(0, 600)
                .mapToObj(index -> row(150 + index % 50, index % 2 == 0 ? "red" : "green", "2001-01-01", 0))
                .toList();
        List<Prediction> batch = model.predictAll(rows);
        TableModel onFeatures = TableModel.of(model.model());
        for (int index : new int[] {0, 1, 599}) {
            double expected = model.predict(rows.get(index)).value();
            double[] features = model.encode(rows.get(index));
            Map<String, Double> byName = new HashMap<>();
            onFeatures.columns().forEach(name -> byName.put(name, features[byName.size()]));
            assertThat(batch.get(index).value()).isCloseTo(expected, within(1e-9));
            assertThat(onFeatures.predict(byName).value()).isEqualTo(expected);
        }
        assertThatThrownBy(() -> model.predictAll(List.of(rows.get(0), Map.of())))
                .hasMessageStartingWith("at index 1:");
    }

    @Test
    void aBadRowIsRefusedWithItsCause() throws IOException {
        TableModel model = model("weight");
        assertThatThrownBy(() -> model.predict(Map.of("Height", 1))).hasMessageContaining("lacks the column 'colour'");
        assertThatThrownBy(() -> model.predict(row("tall", "red", "2001-01-01", 0)))
                .hasMessageContainingAll("'Height'", "'tall'", "not a number");
        Prediction prediction = model.predict(row(170, "red", "2001-01-01", 0));
        assertThat(prediction.value()).isBetween(40.0, 63.0);
        assertThatThrownBy(prediction::label).isInstanceOf(IllegalStateException.class);
    }
}
