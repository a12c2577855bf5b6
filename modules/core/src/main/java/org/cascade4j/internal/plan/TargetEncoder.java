package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.util.Moments;

/**
 * Describes each level of a category, and of the most telling pairs of categories, by its count and its mean target
 * (Micci-Barreca 2001). A mean is shrunk toward the overall one by as much as the spread between levels warrants. It
 * is cross-fitted: the rows of a fold get the means of the other folds, or they would be reading their own targets.
 */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings("serial")
final class TargetEncoder {
    static final String MEAN = "mean";

    static final String INDEX = "index";

    /** The overall mean counts as at least and at most this many rows. */
    private static final double MIN_PRIOR_ROWS = 0.01;

    private static final double MAX_PRIOR_ROWS = 20;

    /** The standard errors by which the levels' means must differ more than chance makes them. */
    private static final double MIN_EVIDENCE = 2.5;

    /** A level has a vector of its own in an embedding from this many rows on. */
    private static final int MIN_ROWS_FOR_VECTOR = 20;

    private static final int MAX_VECTORS = 20_000;

    private final Splits splits;
    private final TargetCoding coding;
    private final List<Integer> columns;

    TargetEncoder(Splits splits, TargetCoding coding, List<Integer> columns) {
        this.splits = splits;
        this.coding = coding;
        this.columns = columns;
    }

    /** For each column and pair: its table for each fold of the splits, and last the finished model's. Shards get no pairs. */
    List<List<LevelTable>> tables(int maxPairFeatures, boolean withIndices) {
        int maxPairs = maxPairFeatures / (1 + LevelCounter.outputs(coding));
        double meanWeight = splits.train().rows().totalWeight() / splits.train().size();
        List<LevelCounter.Grouping> groupings = new ArrayList<>();
        columns.forEach(column -> groupings.add(LevelCounter.Grouping.of(
                column, splits.train().columns().get(column).levels())));
        if (maxPairs > 0 && splits.sharded() == null) {
            groupings.addAll(LevelPairs.among(groupings, splits.learnable().rows(), coding, maxPairs));
        }
        TargetCoding sent = coding;
        List<LevelSums> all = splits.gather(true, (shard, own) -> new LevelCounter(own, sent, groupings, meanWeight))
                .sums();
        return Parallel.map(all.size(), i -> tables(all.get(i), withIndices && i < columns.size()));
    }

    private List<LevelTable> tables(LevelSums levels, boolean withIndex) {
        int outputs = levels.overall().size();
        boolean probabilities = coding.output() == Output.LOGISTIC || coding.output() == Output.SOFTMAX;
        List<String> names = new ArrayList<>();
        IntStream.range(0, outputs).forEach(output -> names.add(outputs == 1 ? MEAN : MEAN + " " + (output + 1)));
        names.addAll(withIndex ? List.of(LevelTable.COUNT, INDEX) : List.of(LevelTable.COUNT));
        int width = names.size();
        double[][] counts = levels.counts();
        int last = counts.length - 1;
        int size = levels.keys().length + 1;
        float[][] values = new float[counts.length][size * width];
        for (int output = 0; output < outputs; output++) {
            Moments overall = levels.overall().get(output);
            double[][] sums = levels.sums()[output];
            double prior = priorRows(counts[last], sums[last], overall, levels.rows());
            for (int fold = 0; fold <= last; fold++) {
                for (int key = 0; key < size; key++) {
                    double count = outside(counts, fold, key);
                    double mean =
                            overall.mean() + (outside(sums, fold, key) - count * overall.mean()) / (count + prior);
                    values[fold][key * width + output] = (float) (probabilities ? logit(mean) : mean);
                }
            }
        }
        int[] indices = withIndex ? embeddingIndices(counts[last]) : new int[0];
        for (int fold = 0; fold <= last; fold++) {
            for (int key = 0; key < size; key++) {
                double others = otherRows(counts, fold, key);
                values[fold][key * width + outputs] = (float) Math.log1p(others);
                if (withIndex) {
                    values[fold][key * width + width - 1] = indices[key];
                }
            }
        }
        return Arrays.stream(values)
                .map(own -> new LevelTable(levels.columns(), levels.keys(), names, own))
                .toList();
    }

    /** The rows of a level as a new row would find them: without the row itself, and without the others of its group. */
    private double otherRows(double[][] counts, int fold, int key) {
        int last = counts.length - 1;
        boolean learned = fold < splits.foldCount() || (fold < last && splits.heldOut());
        if (learned && splits.train().groups() != null) {
            return outside(counts, fold, key)
                    * (fold < splits.foldCount() ? splits.foldCount() / Math.max(1.0, splits.foldCount() - 1) : 1);
        }
        return Math.max(0, counts[last][key] - (learned ? 1 : 0));
    }

    /** The sum over the other folds, or over all for the last. */
    private static double outside(double[][] sums, int fold, int key) {
        int last = sums.length - 1;
        return sums[last][key] - (fold == last ? 0 : sums[fold][key]);
    }

    private static double logit(double probability) {
        double bounded = Math.max(1e-3, Math.min(probability, 1 - 1e-3));
        return Math.log(bounded / (1 - bounded));
    }

    /** The variance within levels over that between them, by the one-way analysis of variance. It is infinite where the levels differ no more than by chance, so their means are all the same. */
    private static double priorRows(double[] counts, double[] sums, Moments overall, long rows) {
        double between = 0;
        double squaredCounts = 0;
        int groups = 0;
        for (int key = 0; key < counts.length; key++) {
            if (counts[key] > 0) {
                double centred = sums[key] - counts[key] * overall.mean();
                between += centred * centred / counts[key];
                squaredCounts += counts[key] * counts[key];
                groups++;
            }
        }
        double within = Math.max(0, overall.squares() - between) / Math.max(1, rows - groups);
        double spread = (between - (groups - 1) * within) / (overall.weight() - squaredCounts / overall.weight());
        return between > within * (groups - 1 + MIN_EVIDENCE * Math.sqrt(2.0 * (groups - 1))) && spread > 0
                ? Math.max(MIN_PRIOR_ROWS, Math.min(within / spread, MAX_PRIOR_ROWS))
                : Double.POSITIVE_INFINITY;
    }

    /** From 1 for the common levels; the rest share 0. */
    private static int[] embeddingIndices(double[] counts) {
        double[] sorted = counts.clone();
        Arrays.sort(sorted);
        double min =
                Math.max(MIN_ROWS_FOR_VECTOR, sorted.length > MAX_VECTORS ? sorted[sorted.length - MAX_VECTORS] : 0);
        int[] indices = new int[counts.length];
        for (int key = 0, next = 1; key < counts.length; key++) {
            indices[key] = counts[key] >= min && next <= MAX_VECTORS ? next++ : 0;
        }
        return indices;
    }
}
