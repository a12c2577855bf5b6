package org.cascade4j.internal.preprocess;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.spi.data.Moments;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.model.LevelTable;
import org.cascade4j.spi.model.TargetCoding;

/**
 * Describes each level of a category, and of the most telling pairs of categories, by its count and its mean target
 * (Micci-Barreca 2001). A mean is shrunk toward the overall one by as much as the spread between levels warrants. It
 * is cross-fitted: the rows of a fold get the means of the other folds, or they would be reading their own targets.
 */
final class TargetEncoder {
    static final String MEAN = "mean";

    static final String INDEX = "index";

    private static final int MAX_OUTPUTS = 8;
    private static final int MAX_PAIR_COLUMNS = 10;
    private static final int MAX_PAIRS = 12;

    /** One column of a pair has at least this many levels. Hidden and rule units find smaller pairs by themselves. */
    private static final int MIN_LEVELS_FOR_PAIRS = 50;

    /** A pair is kept if rows that share it have residuals alike by this many standard errors. */
    private static final double MIN_PAIR_EVIDENCE = 4;

    /** The overall mean counts as at least and at most this many rows. */
    private static final double MIN_PRIOR_ROWS = 0.01;

    private static final double MAX_PRIOR_ROWS = 20;

    /** The standard errors by which the levels' means must differ more than chance makes them. */
    private static final double MIN_EVIDENCE = 2.5;

    /** A level has a vector of its own in an embedding from this many rows on. */
    private static final int MIN_ROWS_FOR_VECTOR = 20;

    private static final int MAX_VECTORS = 20_000;

    private final Splits splits;
    private final List<Integer> columns;
    private final boolean probabilities;
    private final int rows;

    /** [column, row] and [output, row]. */
    private final int[][] levels;

    private final float[][] targets;
    private final float[] weights;

    TargetEncoder(Splits splits, TargetCoding coding, List<Integer> columns) {
        this.splits = splits;
        this.columns = columns;
        probabilities = coding.output() == Output.LOGISTIC || coding.output() == Output.SOFTMAX;
        rows = splits.learnableRows();
        levels = new int[columns.size()][rows];
        targets = new float[Math.min(coding.outputs(), MAX_OUTPUTS)][rows];
        weights = new float[rows];
        Rows all = splits.all();
        double[] values = new double[all.inputs()];
        double[] given = new double[all.targets()];
        double[] outputs = new double[coding.outputs()];
        double meanWeight = splits.train().rows().totalWeight() / splits.train().size();
        for (int row = 0; row < rows; row++) {
            all.read(row, values, given);
            coding.encode(given, outputs);
            for (int i = 0; i < levels.length; i++) {
                levels[i][row] = values[columns.get(i)] >= 0 ? (int) values[columns.get(i)] : -1;
            }
            for (int output = 0; output < targets.length; output++) {
                targets[output][row] = (float) outputs[output];
            }
            weights[row] = (float) (all.weight(row) / meanWeight);
        }
    }

    /** For each column and pair: its table for each fold of the splits, and last the finished model's. */
    List<List<LevelTable>> tables(boolean withPairs, boolean withIndices) {
        List<List<LevelTable>> tables = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            tables.add(tables(new Groups(1, i), withIndices));
        }
        if (withPairs) {
            tellingPairs().forEach(pair -> tables.add(tables(pair, false)));
        }
        return tables;
    }

    /** The rows grouped by their levels in some of the columns. */
    private final class Groups {
        private final int[] which;
        private final long[] keys;

        /** Each row's position among the keys, or their number if it has none. */
        private final int[] positions = new int[rows];

        Groups(int minRows, int... which) {
            this.which = which;
            long[] sorted = IntStream.range(0, rows)
                    .mapToLong(this::key)
                    .filter(key -> key >= 0)
                    .sorted()
                    .toArray();
            keys = IntStream.range(0, sorted.length - minRows + 1)
                    .filter(i -> (i == 0 || sorted[i] != sorted[i - 1]) && sorted[i + minRows - 1] == sorted[i])
                    .mapToLong(i -> sorted[i])
                    .toArray();
            Arrays.setAll(positions, row -> {
                int found = Arrays.binarySearch(keys, key(row));
                return found < 0 ? keys.length : found;
            });
        }

        private long key(int row) {
            long key = 0;
            for (int column : which) {
                if (levels[column][row] < 0) {
                    return -1;
                }
                key = key * LevelTable.PAIR_FACTOR + levels[column][row];
            }
            return key;
        }

        /** Weighted sums by fold and position; the last fold is the total. */
        double[][] sums(IntToDoubleFunction value) {
            double[][] sums = new double[splits.foldCount() + 2][keys.length + 1];
            for (int row = 0; row < rows; row++) {
                double term = positions[row] == keys.length ? 0 : weights[row] * value.applyAsDouble(row);
                sums[splits.foldOf(row)][positions[row]] += term;
                sums[sums.length - 1][positions[row]] += term;
            }
            return sums;
        }
    }

    private List<LevelTable> tables(Groups groups, boolean withIndex) {
        List<String> names = new ArrayList<>();
        IntStream.range(0, targets.length)
                .forEach(output -> names.add(targets.length == 1 ? MEAN : MEAN + " " + (output + 1)));
        names.addAll(withIndex ? List.of(LevelTable.COUNT, INDEX) : List.of(LevelTable.COUNT));
        int width = names.size();
        double[][] counts = groups.sums(row -> 1);
        int last = counts.length - 1;
        int size = groups.keys.length + 1;
        float[][] values = new float[counts.length][size * width];
        for (int output = 0; output < targets.length; output++) {
            float[] target = targets[output];
            Moments overall = new Moments();
            IntStream.range(0, rows).forEach(row -> overall.add(target[row], weights[row]));
            double[][] sums = groups.sums(row -> target[row] - overall.mean());
            double prior = priorRows(counts[last], sums[last], overall);
            for (int fold = 0; fold <= last; fold++) {
                for (int key = 0; key < size; key++) {
                    double mean = overall.mean() + outside(sums, fold, key) / (outside(counts, fold, key) + prior);
                    values[fold][key * width + output] = (float) (probabilities ? logit(mean) : mean);
                }
            }
        }
        int[] indices = withIndex ? embeddingIndices(counts[last]) : new int[0];
        for (int fold = 0; fold <= last; fold++) {
            for (int key = 0; key < size; key++) {
                // A training row's own fold is counted, but not the row, as a new row would not be either.
                double others = Math.max(
                        0,
                        counts[last][key] - (fold < splits.foldCount() || (fold < last && splits.heldOut()) ? 1 : 0));
                values[fold][key * width + targets.length] = (float) Math.log1p(others);
                if (withIndex) {
                    values[fold][key * width + width - 1] = indices[key];
                }
            }
        }
        int[] tableColumns = Arrays.stream(groups.which).map(columns::get).toArray();
        return Arrays.stream(values)
                .map(own -> new LevelTable(tableColumns, groups.keys, names, own))
                .toList();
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
    private double priorRows(double[] counts, double[] centredSums, Moments overall) {
        double between = 0;
        double squaredCounts = 0;
        int groups = 0;
        for (int key = 0; key < counts.length; key++) {
            if (counts[key] > 0) {
                between += centredSums[key] * centredSums[key] / counts[key];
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

    private record Pair(Groups groups, double evidence) {}

    private List<Groups> tellingPairs() {
        List<Integer> finest = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        i -> -splits.train().columns().get(columns.get(i)).levels()))
                .limit(MAX_PAIR_COLUMNS)
                .toList();
        Map<Integer, Groups> alone = new HashMap<>();
        finest.forEach(column -> alone.put(column, new Groups(1, column)));
        List<Pair> pairs = new ArrayList<>();
        for (int first = 0; first < finest.size(); first++) {
            for (int second = first + 1; second < finest.size(); second++) {
                if (requireNonNull(alone.get(finest.get(first))).keys.length < MIN_LEVELS_FOR_PAIRS) {
                    continue;
                }
                Groups pair = new Groups(1, finest.get(first), finest.get(second));
                pairs.add(new Pair(
                        pair,
                        evidence(
                                pair,
                                requireNonNull(alone.get(finest.get(first))),
                                requireNonNull(alone.get(finest.get(second))))));
            }
        }
        return pairs.stream()
                .filter(pair -> pair.evidence() > MIN_PAIR_EVIDENCE)
                .sorted(Comparator.comparingDouble(pair -> -pair.evidence()))
                .limit(MAX_PAIRS)
                .map(Pair::groups)
                .toList();
    }

    /** How alike the rows of each pair are in what the two columns' own effects leave of the first target. */
    private double evidence(Groups pair, Groups first, Groups second) {
        double[] residuals =
                IntStream.range(0, rows).mapToDouble(row -> targets[0][row]).toArray();
        for (Groups groups : List.of(first, second, first)) {
            double[] sums = new double[groups.keys.length + 1];
            int[] counts = new int[sums.length];
            for (int row = 0; row < rows; row++) {
                sums[groups.positions[row]] += residuals[row];
                counts[groups.positions[row]]++;
            }
            for (int row = 0; row < rows; row++) {
                residuals[row] -= sums[groups.positions[row]] / counts[groups.positions[row]];
            }
        }
        double[] sums = new double[pair.keys.length + 1];
        double[] squares = new double[sums.length];
        double products = 0;
        double variance = 0;
        for (int row = 0; row < rows; row++) {
            int key = pair.positions[row];
            products += residuals[row] * sums[key];
            variance += residuals[row] * residuals[row] * squares[key];
            sums[key] += residuals[row];
            squares[key] += residuals[row] * residuals[row];
        }
        return variance > 0 ? products / Math.sqrt(variance) : 0;
    }
}
