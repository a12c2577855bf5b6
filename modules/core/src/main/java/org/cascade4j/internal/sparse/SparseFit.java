package org.cascade4j.internal.sparse;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.schema.SparseLayer;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.model.sparse.SparseVector;
import org.cascade4j.internal.model.sparse.SparseWeights;
import org.jspecify.annotations.Nullable;

/**
 * A sparse column's layer, cross-fitted as target means are. A training row is scored by the weights of the other folds, or the networks
 * would trust the scores far more than new rows bear out. The model keeps the folds' mean.
 *
 * @param byFold for each fold, the weights that have not seen it
 * @param informative whether held-out rows show that the column says something of the targets that the others do not
 */
public record SparseFit(SparseLayer layer, SparseFolds folds, List<SparseWeights> byFold, boolean informative)
        implements Serializable {
    /** A longer table is sampled down to this many values, and to ten times as many for all its outputs together. */
    private static final double MAX_VALUES = 30_000_000;

    private static final int ROWS_TO_JUDGE_LENGTH = 1000;
    private static final int MAX_WEIGHTS = 2_000_000;

    /** A new layer's scores vary even where too few rows vouch for them. */
    private static final double MIN_SLOPE = 0.1;

    /** Rows were learned before if the earlier layer's error on them is below this share of its held-out error. */
    private static final double SUSPICIOUS_ERROR = 0.93;

    /**
     * Fits a layer, or a correction to an earlier one. Where the rows are much of what that has learned already, it starts afresh instead.
     *
     * @param cells that of each of the data's rows
     * @param withheld keys that get no weight
     */
    public static SparseFit of(
            SparseFormat format,
            Dataset data,
            IntFunction<SparseVector> cells,
            Set<Integer> withheld,
            @Nullable SparseLayer earlier) {
        int[] rows = sample(data, cells);
        Dataset sample = data.select(rows);
        List<SparseVector> vectors = Parallel.map(rows.length, row -> cells.apply(rows[row]));
        SparseTargets targets = SparseTargets.of(sample, earlier);
        SparseTargets rest = earlier == null ? targets : targets.minus(earlier.weights(), vectors);
        boolean relearned = earlier != null
                && 2L * data.size() >= earlier.rows()
                && rest.squares() < SUSPICIOUS_ERROR * earlier.heldOutError() * targets.squares();
        SparseLayer start = relearned ? null : earlier;
        SparseTargets aim = start == null ? targets : rest;

        SparseFolds folds = SparseFolds.of(sample);
        // A token of one row could give that row away.
        SparseMatrix matrix = new SparseMatrix(
                vectors, withheld, format == SparseFormat.WORDS ? 2 : 1, MAX_WEIGHTS / aim.values().length);
        RidgePath path = new RidgePath(
                matrix,
                aim.values(),
                aim.weights(),
                IntStream.range(0, rows.length)
                        .map(row -> folds.of(row, vectors.get(row), sample.groups(), sample.times()))
                        .toArray(),
                SparseFolds.COUNT);
        List<SparseWeights> byFold = Parallel.map(
                SparseFolds.COUNT,
                fold -> start == null
                        ? path.without(fold, format, MIN_SLOPE)
                        : sum(List.of(start.weights(), path.without(fold, format, 0)), 1));
        return new SparseFit(
                new SparseLayer(
                        sum(byFold, 1.0 / byFold.size()),
                        data.size() + (start == null ? 0 : start.rows()),
                        targets.squares() > 0 ? (aim.squares() - path.explained()) / targets.squares() : 1,
                        targets.centres(),
                        targets.spreads()),
                folds,
                byFold,
                IncrementalValue.exists(path, aim, sample));
    }

    private static int[] sample(Dataset data, IntFunction<SparseVector> cells) {
        double length = Arrays.stream(SelectedRows.draw(data.size(), (double) ROWS_TO_JUDGE_LENGTH / data.size(), 0))
                .map(row -> cells.apply(row).keys().length)
                .average()
                .orElse(0);
        int outputs = Math.max(data.rows().targets(), data.classes().stream().reduce(0, Integer::sum));
        return SelectedRows.draw(data.size(), MAX_VALUES * Math.min(1, 10.0 / outputs) / (1 + length) / data.size(), 0);
    }

    /** The sum of some layers, times a factor. */
    private static SparseWeights sum(List<SparseWeights> layers, double factor) {
        int[] keys = layers.stream()
                .map(SparseWeights::keys)
                .reduce(SparseFit::union)
                .orElseThrow();
        int width = layers.get(0).width();
        float[] weights = new float[keys.length * width];
        double[] offsets = new double[width];
        for (SparseWeights layer : layers) {
            Arrays.setAll(offsets, score -> offsets[score] + factor * layer.offsets()[score]);
            for (int own = 0, at = 0; own < layer.keys().length; own++) {
                while (keys[at] != layer.keys()[own]) {
                    at++;
                }
                for (int score = 0; score < width; score++) {
                    weights[at * width + score] += (float) (factor * layer.weights()[own * width + score]);
                }
            }
        }
        return new SparseWeights(layers.get(0).format(), keys, weights, offsets);
    }

    private static int[] union(int[] one, int[] other) {
        return Arrays.equals(one, other)
                ? one
                : IntStream.concat(
                                Arrays.stream(one),
                                Arrays.stream(other).filter(key -> Arrays.binarySearch(one, key) < 0))
                        .sorted()
                        .toArray();
    }
}
