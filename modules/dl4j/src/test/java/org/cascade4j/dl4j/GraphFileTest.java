package org.cascade4j.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.source.TableSource;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.util.ModelSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nd4j.linalg.factory.Nd4j;

class GraphFileTest {
    /** The target depends on the pair of store and item. */
    private static List<Map<String, Object>> rows(int count, int stores) {
        SplittableRandom random = new SplittableRandom(count);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            int store = random.nextInt(stores);
            int item = random.nextInt(14);
            double x = random.nextGaussian();
            Map<String, Object> row = new HashMap<>(Map.of("store", "s" + store, "item", "i" + item));
            row.put("x", index % 10 == 0 ? null : x);
            row.put("day", index % 12 == 0 ? null : LocalDate.ofEpochDay(19_000 + random.nextInt(900)));
            row.put("y", (x > 0.3 ? 2 : 0) + 2 * Math.sin(31.0 * store * (item + 1)) + random.nextGaussian() / 10);
            rows.add(row);
        }
        return rows;
    }

    /** One encoder's features, as docs/export.md says to make them. */
    private static DoubleStream features(JsonNode encoder, Map<String, Object> row) {
        List<Object> cells = new ArrayList<>();
        encoder.get("columns").forEach(name -> cells.add(row.get(name.asText())));
        Object cell = cells.get(0);
        double value = cell instanceof LocalDate day ? (double) day.toEpochDay() : cell instanceof Double x ? x : 0;
        double period = encoder.path("period").asDouble();
        double angle = 2 * Math.PI * value / period;
        return switch (encoder.get("type").asText()) {
            case "imputed" -> DoubleStream.of(cell == null ? encoder.get("fill").asDouble() : value);
            case "missing" -> DoubleStream.of(cell == null ? 1 : 0);
            case "cyclic" -> cell == null ? DoubleStream.of(0, 0) : DoubleStream.of(Math.sin(angle), Math.cos(angle));
            case "phase" -> DoubleStream.of(cell == null ? -1 : value - period * Math.floor(value / period));
            case "unseen" ->
                DoubleStream.of(
                        encoder.get("levels")
                                        .valueStream()
                                        .anyMatch(level -> level.asText().equals(cell))
                                ? 0
                                : 1);
            case "one_hot" ->
                encoder.get("levels")
                        .valueStream()
                        .mapToDouble(level -> level.asText().equals(cell) ? 1 : 0);
            default ->
                IntStream.range(0, encoder.get("keys").size())
                        .filter(key -> encoder.get("keys")
                                .get(key)
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList()
                                .equals(cells))
                        .mapToObj(encoder.get("values")::get)
                        .findFirst()
                        .orElse(encoder.get("otherwise"))
                        .valueStream()
                        .mapToDouble(JsonNode::asDouble);
        };
    }

    @Test
    void theZipAloneIsEnoughToPredictFromARow(@TempDir Path folder) throws IOException {
        Settings settings = Settings.defaults()
                .with(Setting.THREADS, 1)
                .with(Setting.MAX_UNITS, 16)
                .with(Setting.RULE_TREES, 30);
        TableModel model = new TableTrainer(settings).withTarget("y").fit(TableSource.ofMaps(rows(4000, 60)));
        Path file = folder.resolve("model.zip");
        try (OutputStream out = Files.newOutputStream(file)) {
            Graphs.write(model, out);
        }
        ComputationGraph graph = ModelSerializer.restoreComputationGraph(file.toFile());
        JsonNode columns;
        try (ZipFile zip = new ZipFile(file.toFile())) {
            columns = new ObjectMapper().readTree(zip.getInputStream(zip.getEntry("cascade4j-columns.json")));
        }
        assertThat(columns.get("inputs").valueStream().map(JsonNode::asText)).isEqualTo(model.inputNames());
        assertThat(columns.get("encoders").findValuesAsText("type"))
                .contains("imputed", "missing", "cyclic", "phase", "one_hot", "level_table");
        assertThat(columns.get("encoders").findValues("columns")).anyMatch(names -> names.size() == 2);
        assertThat(columns.at("/schema/features").findValuesAsText("name")).isEqualTo(model.columns());

        List<Map<String, Object>> unseen = rows(60, 70);
        double[][] inputs = unseen.stream()
                .map(row -> columns.get("encoders")
                        .valueStream()
                        .flatMapToDouble(encoder -> features(encoder, row))
                        .toArray())
                .toArray(double[][]::new);
        double[] expected =
                unseen.stream().mapToDouble(row -> model.predict(row).value()).toArray();
        for (ComputationGraph each : List.of(graph, Graphs.of(model))) {
            assertThat(each.outputSingle(Nd4j.createFromArray(inputs)).toDoubleVector())
                    .containsExactly(expected, within(1e-9));
        }
    }
}
