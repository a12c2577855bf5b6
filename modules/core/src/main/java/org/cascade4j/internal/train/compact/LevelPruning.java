package org.cascade4j.internal.train.compact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.plan.Encoding;
import org.cascade4j.internal.util.BFloat16;
import org.cascade4j.internal.util.Vectors;

/**
 * Takes from a teacher's encoders what a small model cannot afford: the pairs of levels, the embeddings, and the levels that do least for
 * the bytes of their names and means. A level that is left out counts as one that training did not see.
 *
 * @param kept the levels of each category
 */
record LevelPruning(Map<Integer, BitSet> kept) {
    static final LevelPruning NONE = new LevelPruning(Map.of());

    private static final double SHRINKAGE = 0.9;

    /** Of these rows, an eighth are used to weigh a column. */
    private static final int PROBED_ROWS = 8000;

    /** What is added to the square of a level's effect, so that levels of the overall mean are still ordered by their rows. */
    private static final double MIN_SQUARED_EFFECT = 1e-6;

    private record Level(int column, int index, int bytes, double worth) {}

    /** The budget is for all that the encoders take beyond those of {@link #NONE}. */
    static LevelPruning of(Teacher teacher, SyntheticRows rows, List<ColumnSpec> columns, ByteBudget budget) {
        Preprocessor preprocessor = teacher.model().preprocessor();
        SyntheticRows sample = rows.first(PROBED_ROWS);
        TransferSet whole = TransferSet.of(sample.columns(), teacher.sums(sample), preprocessor.targets());
        SyntheticRows probed = sample.first(whole.validation().count());
        double[][] values = rows.columns().inputColumns();
        List<Level> levels = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            if (columns.get(column).type() == ColumnSpec.Type.CATEGORY) {
                double worth = whole.excessLoss(teacher.sums(probed.withOtherLevels(column)));
                levels.addAll(levels(preprocessor, column, columns.get(column), values[column], worth));
            }
        }
        // A table's code and a common level's indicator are not in the levels' own bytes.
        int limit = NONE.bytes(preprocessor, columns) + budget.bytes();
        return Stream.iterate(budget, each -> each.share(SHRINKAGE))
                .map(each -> keeping(each.choose(levels, Level::bytes, Level::worth)))
                .filter(pruning -> pruning.bytes(preprocessor, columns) <= limit)
                .findFirst()
                .orElseThrow();
    }

    private static LevelPruning keeping(List<Level> levels) {
        Map<Integer, BitSet> kept = new HashMap<>();
        levels.forEach(level ->
                kept.computeIfAbsent(level.column(), column -> new BitSet()).set(level.index()));
        return new LevelPruning(kept);
    }

    private int bytes(Preprocessor teacher, List<ColumnSpec> columns) {
        return CompiledSize.ofEncoders(columns, applyTo(teacher.encoders(), columns), teacher.targets());
    }

    /** A column's worth is shared among its levels by their rows, times the square of how far their means are from the overall one. */
    private static List<Level> levels(
            Preprocessor preprocessor, int column, ColumnSpec spec, double[] values, double worth) {
        BitSet known = preprocessor.knownLevels(column);
        List<LevelTable> tables = preprocessor.encoders().stream()
                .filter(LevelTable.class::isInstance)
                .map(LevelTable.class::cast)
                .filter(table -> Arrays.equals(table.columns(), new int[] {column}))
                .toList();
        double[] squares = Vectors.filled(known.length(), MIN_SQUARED_EFFECT);
        tables.forEach(table -> addSquaredEffects(table, squares));
        // One more row each, since a rare level may not be among them.
        double[] shares = squares.clone();
        Arrays.stream(values)
                .filter(level -> level >= 0 && level < shares.length)
                .forEach(level -> shares[(int) level] += squares[(int) level]);
        double total = Arrays.stream(shares).sum();
        int width = tables.stream().mapToInt(LevelPruning::width).sum();
        return known.stream()
                .mapToObj(level -> new Level(
                        column, level, CompiledSize.ofLevel(spec, level, width), worth * shares[level] / total))
                .toList();
    }

    private static void addSquaredEffects(LevelTable table, double[] squares) {
        long[] keys = table.keys();
        float[] values = table.values();
        for (int key = 0; key < keys.length; key++) {
            for (int mean = 0; mean < width(table) - 1; mean++) {
                squares[(int) keys[key]] +=
                        Math.pow(values[key * table.width() + mean] - values[keys.length * table.width() + mean], 2);
            }
        }
    }

    /** The means and the count, without an embedding's index. */
    private static int width(LevelTable table) {
        return table.names().indexOf(LevelTable.COUNT) + 1;
    }

    Encoding applyTo(Encoding encoding, List<ColumnSpec> columns) {
        return new Encoding(
                applyTo(encoding.encoders(), columns),
                encoding.byFold().stream()
                        .map(encoders -> applyTo(encoders, columns))
                        .toList());
    }

    /** A teacher that went on from a saved model may read a number twice, and the student reads it once. */
    List<FeatureEncoder> applyTo(List<FeatureEncoder> encoders, List<ColumnSpec> columns) {
        List<FeatureEncoder> pruned = new ArrayList<>();
        Set<Integer> imputed = new HashSet<>();
        for (FeatureEncoder encoder : encoders) {
            BitSet levels = kept.getOrDefault(encoder.column(), new BitSet());
            if (encoder instanceof OneHot oneHot) {
                pruned.add(new OneHot(
                        oneHot.column(),
                        Arrays.stream(oneHot.levels()).filter(levels::get).toArray()));
            } else if (encoder instanceof LevelTable table) {
                if (table.columns().length == 1 && !levels.isEmpty()) {
                    pruned.add(withLevels(table, levels));
                }
            } else if (encoder instanceof FeatureEncoder.Imputed
                    ? imputed.add(encoder.column())
                    : !pruned.contains(encoder)) {
                pruned.add(encoder);
            }
        }
        pruned.removeIf(encoder -> encoder.width() == 0);
        // A network needs an input, even where the table has only categories and none tells anything.
        if (pruned.stream().allMatch(encoder -> columns.get(encoder.column()).equals(ColumnSpec.EXPOSURE))) {
            pruned.add(new OneHot(
                    columns.stream().map(ColumnSpec::type).toList().indexOf(ColumnSpec.Type.CATEGORY), new int[] {0}));
        }
        return pruned;
    }

    private static LevelTable withLevels(LevelTable table, BitSet levels) {
        long[] keys = table.keys();
        float[] values = table.values();
        int[] places = IntStream.rangeClosed(0, keys.length)
                .filter(key -> key == keys.length || levels.get((int) keys[key]))
                .toArray();
        int width = width(table);
        float[] own = new float[places.length * width];
        for (int i = 0; i < places.length; i++) {
            System.arraycopy(values, places[i] * table.width(), own, i * width, width);
        }
        return new LevelTable(
                table.columns(),
                Arrays.stream(places, 0, places.length - 1)
                        .mapToLong(key -> keys[key])
                        .toArray(),
                table.names().subList(0, width),
                BFloat16.round(own));
    }
}
