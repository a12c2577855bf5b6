package org.cascade4j.internal.util;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Quantiles of weighted values. */
public final class Quantiles {
    /** Values closer than this share of the interquartile range differ only by rounding, as the sines of two Mondays do. */
    private static final double ROUNDING = 1e-8;

    private Quantiles() {}

    /** The least value that has at least this share of the total weight at or below it. */
    public static double weighted(double[] values, IntToDoubleFunction weights, double share) {
        return weighted(values, weights, new double[] {share})[0];
    }

    /** The same at the middles of this many equal shares. NaN is the greatest value. */
    public static double[] evenlySpaced(double[] values, IntToDoubleFunction weights, int count) {
        return weighted(
                values,
                weights,
                IntStream.range(0, count).mapToDouble(i -> (i + 0.5) / count).toArray());
    }

    private static double[] weighted(double[] values, IntToDoubleFunction weights, double[] risingShares) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double[] masses = new double[values.length];
        for (int row = 0; row < values.length; row++) {
            masses[Arrays.binarySearch(sorted, values[row])] += weights.applyAsDouble(row);
        }
        double total = Arrays.stream(masses).sum();
        double[] quantiles = new double[risingShares.length];
        double passed = masses[0];
        for (int i = 0, rank = 0; i < quantiles.length; i++) {
            while (passed < risingShares[i] * total && rank < masses.length - 1) {
                passed += masses[++rank];
            }
            quantiles[i] = sorted[rank];
        }
        return quantiles;
    }

    /**
     * Edges that cut values into at most this many bins of about equal counts. Each lies between two values, and a
     * value that fills several bins leaves the others to the rest.
     */
    public static double[] edges(double[] values, int bins) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double noise = ROUNDING * (sorted[sorted.length * 3 / 4] - sorted[sorted.length / 4]);
        int distinct = 1;
        for (int i = 1; i < sorted.length; i++) {
            distinct += sorted[i] - sorted[i - 1] > noise ? 1 : 0;
        }
        double[] edges = new double[bins - 1];
        int count = 0;
        for (int i = 1, start = 0; i < sorted.length && count < edges.length; i++) {
            if (sorted[i] - sorted[i - 1] > noise) {
                distinct--;
                if (distinct < bins - count || (long) (i - start) * (bins - count) >= sorted.length - start) {
                    double middle = sorted[i - 1] / 2 + sorted[i] / 2;
                    edges[count++] = middle < sorted[i] ? middle : sorted[i - 1];
                    start = i;
                }
            }
        }
        return Arrays.copyOf(edges, count);
    }
}
