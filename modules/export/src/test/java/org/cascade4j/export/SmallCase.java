package org.cascade4j.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.internal.schema.CellEncoder;

/** Models that are small enough for a formula and for plain Java. Together they have every part that those can hold. */
enum SmallCase {
    /** Embeddings, pairs of levels, trees and two members, with the rows of {@link BuiltCase}. */
    EVERY_PART_CLASSES,
    EVERY_PART_EXPOSURE,
    EVERY_PART_LOGARITHMS,
    /** Names and levels that would be code, or each other, if they were not text. */
    NAMES,
    LINEAR_CLASSES,
    SIGMOID_OUTPUT,
    LOGISTIC_OUTPUT;

    static final List<String> NUMBERS = List.of(
            "int", "a b", "a_b", "A-b!", "2nd", "温度", "*/ x /*", "??/", "back\\", "NAN", "errno", "row", "pi", "`",
            "h1");
    static final List<String> LEVELS = List.of(
            "say \"no\"",
            "say no",
            "*/",
            "/*",
            "??/",
            "c:\\",
            "two\nlines",
            "é",
            "\\u000a",
            "@TABLES@ model_x $Exported",
            "x".repeat(5000));
    static final List<String> CLASSES = List.of("<=50K", ">50K", "*/ \"\\ ??) é");

    private static final Map<SmallCase, TrainedModel> MODELS = new ConcurrentHashMap<>();

    TrainedModel model() {
        return MODELS.computeIfAbsent(this, SmallCase::make);
    }

    private TrainedModel make() {
        return switch (this) {
            case EVERY_PART_CLASSES -> shrunk(BuiltCase.LINEAR_CLASSES.model());
            case EVERY_PART_EXPOSURE -> shrunk(BuiltCase.POISSON_WITH_EXPOSURE.model());
            case EVERY_PART_LOGARITHMS -> shrunk(BuiltCase.LOG1P_VALUES.model());
            case NAMES ->
                new TableTrainer(Settings.defaults()
                                .with(Setting.ALGORITHM, Algorithm.CASCOR)
                                .with(Setting.MAX_UNITS, 1)
                                .with(Setting.MAX_EPOCHS, 20)
                                .with(Setting.THREADS, 1))
                        .withTarget("class")
                        .fit(TrainedCase.csv(named(150, 1)))
                        .trained();
            case LINEAR_CLASSES -> TrainedCase.NO_UNITS.model().trained();
            case SIGMOID_OUTPUT -> TrainedCase.CASCADE2.model().trained();
            case LOGISTIC_OUTPUT -> TrainedCase.ACASPER.model().trained();
        };
    }

    List<Map<String, Object>> rows() {
        return switch (this) {
            case EVERY_PART_CLASSES, EVERY_PART_EXPOSURE, EVERY_PART_LOGARITHMS -> builtRows();
            case NAMES -> named(60, 2);
            case LINEAR_CLASSES, SIGMOID_OUTPUT, LOGISTIC_OUTPUT -> TrainedCase.rows(60, 2);
        };
    }

    /** The rows of {@link BuiltCase}, moved off the thresholds, since neither a float nor a rounded default can stay on one. */
    static List<Map<String, Object>> builtRows() {
        return BuiltCase.columns().stream()
                .map(row -> BuiltCase.row(new double[] {row[0] + 1e-3, row[1] + 1 / 16.0, row[2], row[3] % 5, row[4]}))
                .toList();
    }

    static double[] columns(TrainedModel model, Map<String, Object> row) {
        return new CellEncoder(model.schema()).encode(row);
    }

    static double[] expected(TrainedModel model, Map<String, Object> row) {
        return model.cascade().predict(model.cascade().encode(columns(model, row)));
    }

    private static List<Map<String, Object>> named(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Map<String, Object> row = new LinkedHashMap<>();
            NUMBERS.forEach(name -> row.put(name, random.nextInt(100) / 10.0));
            row.put("seconds", index % 9 == 0 ? null : 1_700_000_000 + random.nextInt(1000));
            row.put("switch", LEVELS.get(index % LEVELS.size()));
            row.put("class", CLASSES.get(random.nextInt(3) == 0 ? index % 3 : index % LEVELS.size() % 3));
            rows.add(row);
        }
        return rows;
    }

    /** The model with ten levels in each category, few trees and edges, and a new network of these weights' shapes. */
    private static TrainedModel shrunk(TrainedModel model) {
        SplittableRandom random = new SplittableRandom(1);
        Preprocessor large = model.cascade().preprocessor();
        List<FeatureEncoder> encoders = large.encoders().stream()
                .map(encoder -> encoder instanceof LevelTable table ? shrunk(table) : encoder)
                .toList();
        List<EmbeddingIndex> indices =
                List.of(large.indices().get(0), new EmbeddingIndex.Bins(2, new double[] {-100, 0.5, 200}));
        Topology topology = new Topology(
                large.inputs().size() + 3,
                List.of(1),
                List.of(large.targets().classes().isEmpty() ? Activation.RELU : Activation.GAUSSIAN),
                large.targets().outputs(),
                List.of(new Embedding(40, 2), new Embedding(4, 1)));
        Cascade cascade = new Cascade(
                new Preprocessor(large.columns(), encoders, large.inputs(), indices, large.targets()),
                new Network(
                        topology,
                        large.targets().output(),
                        random.doubles(2L * topology.parameters(), -0.4, 0.4).toArray()),
                model.cascade().trees().stream()
                        .filter(tree -> tree.features().length < 4
                                || model.cascade().trees().size() == 1)
                        .limit(4)
                        .toList());
        Schema schema = model.schema();
        List<InputColumn> columns = schema.features().stream()
                .map(column -> column instanceof CategoricalColumn category
                        ? new CategoricalColumn(
                                category.name(), category.levels().subList(0, 10), 0, false, category.spelling())
                        : column)
                .toList();
        return new TrainedModel(cascade, model.summary())
                .withColumns(
                        new Schema(
                                schema.columns(),
                                true,
                                columns,
                                schema.targets(),
                                Map.of(),
                                Map.of(),
                                List.of(),
                                List.of()),
                        model.profile());
    }

    private static LevelTable shrunk(LevelTable table) {
        long[] keys = table.keys();
        int[] kept = IntStream.rangeClosed(0, keys.length)
                .filter(key -> key == keys.length
                        || (keys[key] / LevelTable.PAIR_FACTOR < 2 && keys[key] % LevelTable.PAIR_FACTOR < 5))
                .toArray();
        float[] values = new float[kept.length * table.width()];
        for (int key = 0; key < kept.length; key++) {
            System.arraycopy(table.values(), kept[key] * table.width(), values, key * table.width(), table.width());
        }
        return new LevelTable(
                table.columns(),
                Arrays.stream(kept, 0, kept.length - 1)
                        .mapToLong(key -> keys[key])
                        .toArray(),
                table.names(),
                values);
    }
}
