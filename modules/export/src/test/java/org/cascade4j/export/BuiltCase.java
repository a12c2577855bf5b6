package org.cascade4j.export;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TargetCoding.Link;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.source.ColumnKind;

/**
 * Models with random weights and every part that only a large table would grow. Their thresholds and edges are values
 * that the rows have, or the numbers just below those, so a test that is off by one bit changes the prediction.
 */
enum BuiltCase {
    /** As large as a default model gets. */
    LARGEST_BINARY(2500, 300_000),
    LINEAR_CLASSES(70, 500),
    POISSON_WITH_EXPOSURE(3, 500),
    LOG1P_VALUES(1, 0);

    private static final int STORES = 2000;
    private static final int ITEMS = 300;
    private static final int CYCLIC_FEATURE = 3;
    private static final int INDEX_FEATURE = 11;
    private static final int EXPOSURE_FEATURE = 13;

    private final int trees;
    private final int pairs;

    BuiltCase(int trees, int pairs) {
        this.trees = trees;
        this.pairs = pairs;
    }

    /** One number a column: x, when, store, item and years. There are gaps, unseen levels and dates before 1970. */
    static List<double[]> columns() {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, 200)
                .mapToObj(row -> new double[] {
                    row % 9 == 0 ? Double.NaN : row % 9 == 1 ? 0 : random.nextGaussian(),
                    row % 10 == 1 ? Double.NaN : random.nextInt(-4000, 4000) / 8.0,
                    row % 7 == 2 ? -1 : random.nextInt(row % 2 == 0 ? 3 : STORES),
                    row % 11 == 2 ? -1 : random.nextInt(ITEMS),
                    row % 13 == 0 ? Double.NaN : random.nextDouble(0.1, 3)
                })
                .toList();
    }

    /** The same row as Java values. */
    static Map<String, Object> row(double[] columns) {
        Map<String, Object> row =
                new HashMap<>(Map.of("x", columns[0], "store", "s" + (int) columns[2], "item", "i" + (int) columns[3]));
        row.put("years", columns[4]);
        row.put(
                "when",
                Double.isNaN(columns[1])
                        ? null
                        : LocalDateTime.ofEpochSecond((long) (columns[1] * 86_400), 0, ZoneOffset.UTC));
        return row;
    }

    TrainedModel model() {
        SplittableRandom random = new SplittableRandom(trees);
        TargetCoding targets = targets();
        List<FeatureEncoder> encoders = encoders(random);
        Preprocessor bare = new Preprocessor(5, encoders, List.of(), List.of(), targets);
        List<double[]> features = new ArrayList<>();
        for (double[] columns : columns()) {
            features.add(new double[bare.features()]);
            bare.encode(columns, features.get(features.size() - 1));
        }
        List<ScaledInput> inputs = new ArrayList<>();
        IntStream.of(0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 12, 0)
                .forEach(feature -> inputs.add(
                        new ScaledInput(feature, -random.nextDouble(2), random.nextDouble(2), new Scale(0.1, 2))));
        double[] edges = features.stream()
                .limit(100)
                .mapToDouble(row -> row[2])
                .sorted()
                .distinct()
                .toArray();
        List<EmbeddingIndex> indices =
                List.of(new EmbeddingIndex.Level(INDEX_FEATURE, 40), new EmbeddingIndex.Bins(2, edges));
        Topology topology = new Topology(
                inputs.size() + 5,
                List.of(2, 2),
                List.of(Activation.RELU, Activation.SIGMOID, Activation.TANH, Activation.GAUSSIAN),
                targets.outputs(),
                List.of(new Embedding(40, 3), new Embedding(edges.length + 1, 2)));
        Cascade cascade = new Cascade(
                new Preprocessor(5, encoders, inputs, indices, targets),
                new Network(
                        topology,
                        targets.output(),
                        random.doubles(2L * topology.parameters(), -0.4, 0.4).toArray()),
                IntStream.range(0, trees)
                        .mapToObj(tree -> tree(tree % 10 == 5 ? tree / 10 % 6 : 6, targets.outputs(), features, random))
                        .toList());
        return new TrainedModel(cascade, TrainedCase.NO_UNITS.model().trained().summary())
                .withColumns(
                        schema(targets),
                        TrainingProfile.of(Collections.nCopies(5, TrainingProfile.ColumnRange.unknown(true))));
    }

    private TargetCoding targets() {
        List<Scale> two = List.of(new Scale(0.2, 0.5), new Scale(5, 2));
        return switch (this) {
            case LARGEST_BINARY -> new TargetCoding(List.of(), List.of(2), Output.LOGISTIC);
            case LINEAR_CLASSES -> new TargetCoding(List.of(), List.of(2, 3), Output.LINEAR);
            case POISSON_WITH_EXPOSURE ->
                new TargetCoding(two, List.of(), Output.LINEAR, Link.LOG_MEAN, EXPOSURE_FEATURE);
            case LOG1P_VALUES ->
                new TargetCoding(two, List.of(), Output.LINEAR, Link.LOG, List.of(1.0, 0.25), TargetCoding.NO_EXPOSURE);
        };
    }

    private List<FeatureEncoder> encoders(SplittableRandom random) {
        long[] stores =
                LongStream.range(0, STORES).filter(store -> store % 5 != 4).toArray();
        float[] byStore = floats(2 * (stores.length + 1), 1, random);
        IntStream.rangeClosed(0, stores.length).forEach(key -> byStore[2 * key + 1] = (float) random.nextInt(45));
        long[] pairKeys = LongStream.range(0, pairs)
                .map(pair -> 2 * pair / ITEMS * LevelTable.PAIR_FACTOR + 2 * pair % ITEMS + 1)
                .toArray();
        return List.of(
                new FeatureEncoder.Imputed(0, 0.25),
                new FeatureEncoder.MissingIndicator(0),
                new FeatureEncoder.Imputed(1, 17.3),
                new FeatureEncoder.Cyclic(1, 7),
                new FeatureEncoder.Phase(1, 365.2425),
                new FeatureEncoder.Phase(1, 1),
                new OneHot(2, new int[] {0, 2, 9}),
                new LevelTable(new int[] {2}, stores, List.of("mean", "index"), byStore),
                new LevelTable(new int[] {2, 3}, pairKeys, List.of("mean"), floats(pairs + 1, 1, random)),
                new FeatureEncoder.Imputed(4, 1));
    }

    /** A sine is not the same to the last bit everywhere, so its thresholds lie between its values, as training puts them. */
    private static ObliviousTree tree(int depth, int outputs, List<double[]> rows, SplittableRandom random) {
        int[] tested = random.ints(depth, 0, EXPOSURE_FEATURE).toArray();
        double[] thresholds = Arrays.stream(tested)
                .mapToDouble(feature -> {
                    double value = rows.get(random.nextInt(rows.size()))[feature];
                    boolean sine = feature == CYCLIC_FEATURE || feature == CYCLIC_FEATURE + 1;
                    return sine ? value + 1e-6 : random.nextBoolean() ? value : Math.nextDown(value);
                })
                .toArray();
        return new ObliviousTree(tested, thresholds, floats(outputs << depth, 0.05, random));
    }

    private static float[] floats(int count, double max, SplittableRandom random) {
        float[] values = new float[count];
        IntStream.range(0, count).forEach(i -> values[i] = (float) random.nextDouble(-max, max));
        return values;
    }

    private static Schema schema(TargetCoding coding) {
        List<InputColumn> inputs = List.of(
                new NumericColumn("x", ColumnKind.NUMBER, "", true, CellFormat.UNKNOWN),
                new NumericColumn("when", ColumnKind.DATE, "", true, CellFormat.UNKNOWN),
                new CategoricalColumn("store", labels("s", STORES), 0, false, CellFormat.UNKNOWN),
                new CategoricalColumn("item", labels("i", ITEMS), 0, false, CellFormat.UNKNOWN),
                new NumericColumn("years", ColumnKind.NUMBER, "", true, CellFormat.UNKNOWN));
        List<Target> targets = IntStream.range(
                        0, coding.scales().size() + coding.classes().size())
                .mapToObj(index -> new Target(
                        "y" + index,
                        List.of("y" + index),
                        labels(
                                "c",
                                coding.classes().isEmpty()
                                        ? 0
                                        : coding.classes().get(index)),
                        "",
                        false))
                .toList();
        List<String> names = List.of("x", "when", "store", "item", "years", "y0", "y1");
        return new Schema(names, true, inputs, targets, Map.of(), Map.of(), List.of(), List.of());
    }

    private static List<String> labels(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(index -> prefix + index).toList();
    }
}
