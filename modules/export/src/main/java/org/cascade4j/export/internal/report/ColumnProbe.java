package org.cascade4j.export.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TilePredictor;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.internal.score.ScoredRows;

/** Some rows in a random order, to be predicted with one column changed. */
final class ColumnProbe {
    private static final int MAX_ROWS = 2000;
    private static final int MIN_ROWS = 20;

    /** Multiplications to spend on changing every column once, which take a second or two. */
    private static final double BUDGET = 8e9;

    /** What a boosted tree and a feature cost a row, in multiplications. */
    private static final int TREE_COST = 20;

    private static final int FEATURE_COST = 20;

    private final ScoredRows sample;
    private final int[] rows;
    private final TilePredictor predictor;
    private final IdentityHashMap<Cascade, List<Integer>> rowsByModel = new IdentityHashMap<>();
    private final boolean affordable;

    ColumnProbe(TrainedModel model, ScoredRows sample) {
        this.sample = sample;
        Cascade cascade = model.cascade();
        double rowCost = (double) cascade.members() * cascade.topology().connections()
                + (double) TREE_COST * cascade.ruleTrees()
                + (double) FEATURE_COST * cascade.features();
        double limit = BUDGET / rowCost / model.schema().features().size();
        rows = Arrays.stream(Vectors.permutation(sample.size(), new SplittableRandom(0)))
                .filter(row -> sample.weights()[row] > 0)
                .limit((long) Math.min(limit, MAX_ROWS))
                .toArray();
        affordable = limit >= MIN_ROWS;
        predictor = cascade.columnPredictor(rows.length);
        for (int row = 0; row < rows.length; row++) {
            rowsByModel
                    .computeIfAbsent(sample.models().get(rows[row]), unseen -> new ArrayList<>())
                    .add(row);
        }
    }

    boolean isAffordable() {
        return affordable;
    }

    int size() {
        return rows.length;
    }

    double input(int row, int column) {
        return sample.inputs()[rows[row]][column];
    }

    double target(int row, int target) {
        return sample.targets()[rows[row]][target];
    }

    double weight(int row) {
        return sample.weights()[rows[row]];
    }

    /** The predictions of the first rows, with each row's value in one column replaced. */
    double[][] predict(int count, int column, IntToDoubleFunction replacement) {
        double[][] predictions = new double[count][];
        predict(
                predictor,
                IntStream.range(0, count).toArray(),
                (into, row) -> into[column] = replacement.applyAsDouble(row),
                predictions);
        return predictions;
    }

    /**
     * The predictions of all the rows, with so many columns from the first on shuffled together. Each is by the model that it was measured with, which
     * for a held-out row has not learned it.
     */
    double[][] predictShuffled(int first, int count) {
        double[][] predictions = new double[rows.length][];
        rowsByModel.forEach((model, own) -> predict(
                model.columnPredictor(own.size()),
                own.stream().mapToInt(Integer::intValue).toArray(),
                // The rows are in a random order, so taking each value from the next row shuffles a column.
                (into, row) ->
                        System.arraycopy(sample.inputs()[rows[(row + 1) % rows.length]], first, into, first, count),
                predictions));
        return predictions;
    }

    private void predict(TilePredictor by, int[] some, ObjIntConsumer<double[]> change, double[][] predictions) {
        by.predict(
                some.length,
                (into, i) -> {
                    System.arraycopy(sample.inputs()[rows[some[i]]], 0, into, 0, into.length);
                    change.accept(into, some[i]);
                },
                (i, prediction) -> predictions[some[i]] = prediction);
    }
}
