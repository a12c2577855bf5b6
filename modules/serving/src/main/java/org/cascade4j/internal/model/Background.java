package org.cascade4j.internal.model;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.util.Quantiles;
import org.cascade4j.internal.util.Vectors;

/**
 * The typical rows that an explanation compares a row with. A column is left out of a prediction by giving it their
 * values.
 */
public final class Background {
    public static final int ROWS = 64;

    private static final int MAX_SAMPLED_CELLS = 2_000_000;
    private static final int MAX_SAMPLED_ROWS = 16_384;

    /** No value is kept that fewer rows than this have. */
    private static final int MIN_SHARING = 5;

    private static final double WITH_GAPS = 0.2;

    private final double[][] rows;

    /** Each row has one number for each column, as {@link Cascade#encode} takes them. */
    public Background(double[][] rows) {
        if (rows.length == 0 || Arrays.stream(rows).anyMatch(row -> row.length != rows[0].length)) {
            throw new IllegalArgumentException("a background needs rows of one length");
        }
        this.rows = copy(rows);
    }

    /**
     * Synthetic rows that stand for the training rows, and give none of them away. Each column holds its own evenly spaced
     * quantiles, so that few rows match its distribution closely. A Gaussian copula orders them, which keeps the columns'
     * rank correlations (Iman and Conover 1982).
     */
    public static Background of(Dataset train) {
        int columns = train.rows().inputs();
        int count = Math.max(ROWS, Math.min(MAX_SAMPLED_ROWS, MAX_SAMPLED_CELLS / columns));
        Rows sample = SelectedRows.sample(train.rows(), count);
        double[] weights =
                IntStream.range(0, sample.size()).mapToDouble(sample::weight).toArray();
        double[][] values = sample.inputColumns();
        double[][] mixtures = mixtures(values, weights);
        double[][] rows = new double[ROWS][columns];
        double[] missing = new double[columns];
        double totalWeight = sample.totalWeight();
        Parallel.forEach(columns, column -> {
            double[] sorted = values[column].clone();
            Arrays.sort(sorted);
            double[] present = values[column];
            IntToDoubleFunction weight = row -> Double.isNaN(present[row]) ? 0 : weights[row];
            double[] quantiles = Quantiles.evenlySpaced(present, weight, ROWS);
            int[] order = copulaOrder(present, sorted, mixtures);
            boolean category = train.columns().get(column).type() == ColumnSpec.Type.CATEGORY;
            for (int rank = 0; rank < ROWS; rank++) {
                rows[order[rank]][column] =
                        category || Double.isNaN(quantiles[rank]) ? quantiles[rank] : shared(quantiles[rank], sorted);
            }
            missing[column] =
                    1 - IntStream.range(0, present.length).mapToDouble(weight).sum() / totalWeight;
        });
        SplittableRandom random = new SplittableRandom(2);
        for (int column = 0; column < columns; column++) {
            for (int row : Arrays.copyOf(Vectors.permutation(ROWS, random), (int) Math.round(missing[column] * ROWS))) {
                rows[row][column] = Double.NaN;
            }
        }
        return new Background(rows);
    }

    /** For each synthetic row, a random factor on each real one. Gaps would blur the correlations, so whole rows count most. */
    private static double[][] mixtures(double[][] values, double[] weights) {
        double[] sizes = new double[weights.length];
        Arrays.setAll(
                sizes,
                row -> Math.sqrt(weights[row])
                        * (Arrays.stream(values).anyMatch(column -> Double.isNaN(column[row])) ? WITH_GAPS : 1));
        SplittableRandom random = new SplittableRandom(1);
        double[][] mixtures = new double[ROWS][weights.length];
        for (double[] mixture : mixtures) {
            Arrays.setAll(mixture, row -> random.nextGaussian() * sizes[row]);
        }
        return mixtures;
    }

    /** The synthetic rows by their score in a column, which is their mixture of all the real rows' centred ranks. */
    private static int[] copulaOrder(double[] values, double[] sorted, double[][] mixtures) {
        int present = Vectors.countBelow(sorted, Double.POSITIVE_INFINITY);
        double[] ranks = Arrays.stream(values)
                .map(value -> Double.isNaN(value)
                        ? 0
                        : Vectors.countBelow(sorted, value) + Vectors.countBelow(sorted, Math.nextUp(value)) - present)
                .toArray();
        double[] scores = Arrays.stream(mixtures)
                .mapToDouble(mixture -> Vectors.dot(mixture, 0, ranks, ranks.length))
                .toArray();
        return IntStream.range(0, ROWS)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> scores[row]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** The value if enough rows have it, and otherwise the mean of those nearest to it in rank. */
    private static double shared(double value, double[] sorted) {
        int below = Vectors.countBelow(sorted, value);
        if (Vectors.countBelow(sorted, Math.nextUp(value)) - below >= MIN_SHARING) {
            return value;
        }
        int present = Vectors.countBelow(sorted, Double.POSITIVE_INFINITY);
        int from = Math.max(0, Math.min(below - MIN_SHARING / 2, present - MIN_SHARING - 1));
        return Arrays.stream(sorted, from, Math.min(from + MIN_SHARING + 1, present))
                .average()
                .orElseThrow();
    }

    /** The same with half of its rows from an earlier background, in the columns that it has. */
    public Background mixedWith(Background earlier) {
        double[][] mixed = rows();
        SplittableRandom random = new SplittableRandom(Arrays.deepHashCode(rows));
        int[] replaced = Vectors.permutation(mixed.length, random);
        int[] taken = Vectors.permutation(earlier.rows.length, random);
        for (int i = 0; i < Math.min(mixed.length / 2, taken.length); i++) {
            System.arraycopy(earlier.rows[taken[i]], 0, mixed[replaced[i]], 0, earlier.rows[0].length);
        }
        return new Background(mixed);
    }

    /** For a model that stores no background: independent columns, distributed as its scaling remembers them. */
    public static Background reconstructed(Cascade model) {
        double[][] quantiles = ScalingQuantiles.of(model.preprocessor(), ROWS);
        double[][] rows = new double[ROWS][quantiles.length];
        SplittableRandom random = new SplittableRandom(1);
        for (int column = 0; column < quantiles.length; column++) {
            int[] order = Vectors.permutation(ROWS, random);
            for (int row = 0; row < ROWS; row++) {
                rows[row][column] = quantiles[column][order[row]];
            }
        }
        return new Background(rows);
    }

    /** A copy of the rows. A missing value is NaN. */
    public double[][] rows() {
        return copy(rows);
    }

    private static double[][] copy(double[][] rows) {
        return Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }
}
