package org.cascade4j.internal.train.fit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.Background;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Vectors;

/**
 * Makes up rows of the kinds that a saved model has learned and a new table lacks, with that model's predictions as their
 * targets. Training on them beside the table keeps it from forgetting (pseudo-rehearsal; Robins 1995).
 */
public final class Rehearsal {
    private static final int SOURCE_ROWS = 20_000;
    private static final int MAX_ROWS_PER_COLUMN = 20_000;
    private static final int MIN_ROWS_PER_COLUMN = 100;
    private static final int ROWS_PER_LEVEL = 12;

    /** The levels that a column lacks weigh as much as those that it has, but together at most this many tables. */
    private static final double MAX_TABLES = 2;

    private static final int TYPICAL_ROWS = 1000;

    /** The chance that a made-up cell is from another of the background's rows, which are few. */
    private static final double MIXING = 0.3;

    /** A number is one that the table lacks if it lies this share of the table's range outside that. */
    private static final double MARGIN = 0.25;

    private static final double MIN_PROBABILITY = 0.01;

    private final Cascade model;
    private final Dataset table;
    private final Rows source;
    private final SplittableRandom random = new SplittableRandom(0);
    private final List<Moments> ranges;
    private final List<BitSet> levelsSeen;
    private final BitSet classesSeen = new BitSet();
    private final List<double[]> inputs = new ArrayList<>();
    private final List<double[]> targets = new ArrayList<>();
    private final DoubleStream.Builder weights = DoubleStream.builder();

    private Rehearsal(Cascade model, Dataset table, int columns) {
        this.model = model;
        this.table = table;
        source = SelectedRows.byWeight(table.rows(), Math.min(table.size(), SOURCE_ROWS));

        ranges = Stream.generate(Moments::new).limit(columns).toList();
        levelsSeen = Stream.generate(BitSet::new).limit(columns).toList();
        double[] values = new double[source.inputs()];
        double[] given = new double[source.targets()];
        for (int row = 0; row < table.size(); row++) {
            table.rows().read(row, values, given);
            classesSeen.set(table.classes().isEmpty() ? 0 : (int) given[0]);
            for (int column = 0; column < columns; column++) {
                if (isCategory(column) && values[column] >= 0) {
                    levelsSeen.get(column).set((int) values[column]);
                } else if (!Double.isNaN(values[column])) {
                    ranges.get(column).add(values[column], 1);
                }
            }
        }
    }

    /**
     * The splits with such rows among those that are only trained on.
     *
     * @param background it may go on with columns that the model does not read, because they had one value
     */
    public static Splits addTo(Splits splits, Cascade model, Background background) {
        Rehearsal rehearsal =
                new Rehearsal(model, splits.learnable(), background.rows()[0].length);
        double weight = splits.learnable().rows().totalWeight() * splits.totalLearnableRows() / splits.learnableRows();
        IntStream.range(0, model.preprocessor().columns())
                .filter(rehearsal::isCategory)
                .forEach(column -> rehearsal.addLackingLevels(column, weight));
        rehearsal.addUncoveredRows(background.rows(), weight);
        return rehearsal.inputs.isEmpty()
                ? splits
                : splits.withTrainOnly(new ArrayRows(
                        rehearsal.inputs.toArray(double[][]::new),
                        rehearsal.targets.toArray(double[][]::new),
                        rehearsal.weights.build().toArray()));
    }

    private boolean isCategory(int column) {
        return table.columns().get(column).type() == ColumnSpec.Type.CATEGORY;
    }

    private double[] anyRow() {
        double[] row = new double[source.inputs()];
        source.read(random.nextInt(source.size()), row, new double[source.targets()]);
        return row;
    }

    /** Rows of the table, each with a level that none of them has. */
    private void addLackingLevels(int column, double tableWeight) {
        BitSet seen = levelsSeen.get(column);
        int[] lacking = model.preprocessor().knownLevels(column).stream()
                .filter(level -> !seen.get(level))
                .toArray();
        if (lacking.length == 0) {
            return;
        }
        double tables = Math.min((double) lacking.length / Math.max(1, seen.cardinality()), MAX_TABLES);
        int count = (int) Math.max(
                lacking.length,
                Math.min(
                        MAX_ROWS_PER_COLUMN,
                        Math.max(
                                MIN_ROWS_PER_COLUMN,
                                Math.max(tables * table.size(), (double) ROWS_PER_LEVEL * lacking.length))));
        for (int i = 0; i < count; i++) {
            double[] row = anyRow();
            row[column] = lacking[i % lacking.length];
            add(row, model.predict(model.encode(row)), tables * tableWeight / count);
        }
    }

    /** Typical rows of the saved model's that have a number or a class unlike any of the table's. */
    private void addUncoveredRows(double[][] background, double tableWeight) {
        for (int i = 0; i < TYPICAL_ROWS; i++) {
            double[] row = anyRow();
            boolean uncovered = false;
            for (int column = 0; column < ranges.size(); column++) {
                if (table.columns().get(column).type() != ColumnSpec.Type.EXPOSURE) {
                    row[column] = background[
                            random.nextDouble() < MIXING ? random.nextInt(background.length) : i % background.length][
                            column];
                    uncovered |= isCategory(column)
                            ? column >= model.preprocessor().columns()
                                    && row[column] >= 0
                                    && !levelsSeen.get(column).get((int) row[column])
                            : isOutside(row[column], ranges.get(column));
                }
            }
            double[] prediction = model.predict(model.encode(row));
            if (uncovered
                    || (!table.classes().isEmpty()
                            && !classesSeen.get(Vectors.argMax(
                                    prediction, 0, table.classes().get(0))))) {
                add(row, prediction, tableWeight / TYPICAL_ROWS);
            }
        }
    }

    private static boolean isOutside(double value, Moments range) {
        double margin = range.weight() == 0 ? 0 : MARGIN * (range.max() - range.min());
        return value < range.min() - margin || value > range.max() + margin;
    }

    /** A row for each likely class of the first target, weighted by its probability. Further targets' classes are drawn. */
    private void add(double[] row, double[] prediction, double weight) {
        List<Integer> classes = table.classes();
        if (classes.isEmpty()) {
            addRow(row, prediction, weight);
            return;
        }
        for (int first = 0; first < classes.get(0); first++) {
            if (prediction[first] >= MIN_PROBABILITY) {
                double[] labels = new double[classes.size()];
                labels[0] = first;
                for (int target = 1, at = classes.get(0); target < labels.length; at += classes.get(target++)) {
                    labels[target] = draw(prediction, at, classes.get(target));
                }
                addRow(row, labels, weight * prediction[first]);
            }
        }
    }

    private int draw(double[] probabilities, int from, int count) {
        int index = 0;
        for (double left = random.nextDouble() - probabilities[from];
                left > 0 && index < count - 1;
                left -= probabilities[from + index]) {
            index++;
        }
        return index;
    }

    private void addRow(double[] row, double[] rowTargets, double weight) {
        inputs.add(row);
        targets.add(rowTargets);
        weights.add(weight);
    }
}
