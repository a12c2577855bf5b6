package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.util.Moments;

/** Gathers the {@link LevelSums} of some categories, and of their most telling pairs, from the rows that are here. */
final class LevelCounter {
    private static final int MAX_OUTPUTS = 8;
    private static final int MAX_PAIR_COLUMNS = 10;
    private static final int MAX_PAIRS = 12;

    /** One column of a pair has at least this many levels. Hidden and boosted trees find smaller pairs by themselves. */
    private static final int MIN_LEVELS_FOR_PAIRS = 50;

    /** A pair is kept if rows that share it have residuals alike by this many standard errors. */
    private static final double MIN_PAIR_EVIDENCE = 4;

    private final Splits splits;
    private final List<Integer> columns;
    private final int rows;

    /** [column, row] and [output, row]. */
    private final int[][] levels;

    private final float[][] targets;
    private final float[] weights;

    /** A row of the mean weight counts as one. */
    LevelCounter(Splits splits, TargetCoding coding, List<Integer> columns, double meanWeight) {
        this.splits = splits;
        this.columns = columns;
        rows = splits.learnableRows();
        levels = new int[columns.size()][rows];
        targets = new float[Math.min(coding.outputs(), MAX_OUTPUTS)][rows];
        weights = new float[rows];
        Rows all = splits.all();
        double[] values = new double[all.inputs()];
        double[] given = new double[all.targets()];
        double[] outputs = new double[coding.outputs()];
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

    /** Each column's sums, with a key for every one of its levels. */
    List<LevelSums> ofColumns() {
        return IntStream.range(0, columns.size())
                .mapToObj(column -> sums(single(column)))
                .toList();
    }

    /** The rows grouped by their levels. A row's position is that among the keys, or their number if it has none. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Groups(int[] columns, long[] keys, int[] positions) {}

    private int levelCount(int column) {
        return splits.train().columns().get(columns.get(column)).levels();
    }

    private Groups single(int column) {
        int count = levelCount(column);
        return new Groups(
                new int[] {columns.get(column)},
                LongStream.range(0, count).toArray(),
                Arrays.stream(levels[column])
                        .map(level -> level < 0 || level >= count ? count : level)
                        .toArray());
    }

    /** A pair that occurs once gets no key, since its mean would be its row's target. */
    private Groups pair(int first, int second) {
        long[] ofRow = new long[rows];
        Arrays.setAll(
                ofRow,
                row -> levels[first][row] < 0 || levels[second][row] < 0
                        ? -1
                        : (long) levels[first][row] * LevelTable.PAIR_FACTOR + levels[second][row]);
        long[] sorted = Arrays.stream(ofRow).filter(key -> key >= 0).sorted().toArray();
        long[] keys = IntStream.range(0, sorted.length)
                .filter(i ->
                        (i == 0 || sorted[i] != sorted[i - 1]) && i + 1 < sorted.length && sorted[i + 1] == sorted[i])
                .mapToLong(i -> sorted[i])
                .toArray();
        return new Groups(
                new int[] {columns.get(first), columns.get(second)},
                keys,
                Arrays.stream(ofRow)
                        .mapToInt(key -> Arrays.binarySearch(keys, key))
                        .map(position -> position < 0 ? keys.length : position)
                        .toArray());
    }

    private LevelSums sums(Groups groups) {
        List<Moments> overall = new ArrayList<>();
        double[][][] sums = new double[targets.length][][];
        for (float[] target : targets) {
            Moments moments = new Moments();
            IntStream.range(0, rows).forEach(row -> moments.add(target[row], weights[row]));
            sums[overall.size()] = sums(groups, row -> target[row]);
            overall.add(moments);
        }
        return new LevelSums(groups.columns, groups.keys, sums(groups, row -> 1), sums, overall, rows);
    }

    private double[][] sums(Groups groups, IntToDoubleFunction value) {
        double[][] sums = new double[splits.foldCount() + 2][groups.keys.length + 1];
        for (int row = 0; row < rows; row++) {
            int position = groups.positions[row];
            double term = position == groups.keys.length ? 0 : weights[row] * value.applyAsDouble(row);
            sums[splits.foldOf(row)][position] += term;
            sums[sums.length - 1][position] += term;
        }
        return sums;
    }

    private record Pair(Groups groups, double evidence) {}

    List<LevelSums> ofTellingPairs() {
        List<Integer> finest = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparingInt(column -> -levelCount(column)))
                .limit(MAX_PAIR_COLUMNS)
                .toList();
        List<Groups> alone = finest.stream().map(this::single).toList();
        List<Pair> pairs = new ArrayList<>();
        for (int first = 0; first < finest.size() && levelCount(finest.get(first)) >= MIN_LEVELS_FOR_PAIRS; first++) {
            for (int second = first + 1; second < finest.size(); second++) {
                Groups pair = pair(finest.get(first), finest.get(second));
                pairs.add(new Pair(pair, evidence(pair, alone.get(first), alone.get(second))));
            }
        }
        return pairs.stream()
                .filter(pair -> pair.evidence() > MIN_PAIR_EVIDENCE)
                .sorted(Comparator.comparingDouble(pair -> -pair.evidence()))
                .limit(MAX_PAIRS)
                .map(pair -> sums(pair.groups()))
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
            if (key == pair.keys.length) {
                continue;
            }
            products += residuals[row] * sums[key];
            variance += residuals[row] * residuals[row] * squares[key];
            sums[key] += residuals[row];
            squares[key] += residuals[row] * residuals[row];
        }
        return variance > 0 ? products / Math.sqrt(variance) : 0;
    }
}
