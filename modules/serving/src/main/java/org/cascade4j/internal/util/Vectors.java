package org.cascade4j.internal.util;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Arithmetic on the small arrays above the seam. Matrices are flat and row-major. */
public final class Vectors {
    private Vectors() {}

    /** Values drawn uniformly from ±{@code range}. */
    public static double[] uniform(int length, double range, RandomGenerator random) {
        double[] values = new double[length];
        for (int i = 0; i < length; i++) {
            values[i] = range * (2 * random.nextDouble() - 1);
        }
        return values;
    }

    public static void scale(double[] values, double factor) {
        for (int i = 0; i < values.length; i++) {
            values[i] *= factor;
        }
    }

    /** Σ a[offset + i]·b[i] over the first {@code length}, in four running sums that do not wait for each other. */
    public static double dot(double[] a, int offset, double[] b, int length) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            first += a[offset + i] * b[i];
            second += a[offset + i + 1] * b[i + 1];
            third += a[offset + i + 2] * b[i + 2];
            fourth += a[offset + i + 3] * b[i + 3];
        }
        for (; i < length; i++) {
            first += a[offset + i] * b[i];
        }
        return (first + second) + (third + fourth);
    }

    /** Adds factor·weights[offset + k]·rows[k] to the sums, for the first {@code count} rows, four at a time. */
    public static void addWeighted(
            double[] sums, double[] weights, int offset, double factor, double[][] rows, int count) {
        int k = 0;
        for (; k < count - 3; k += 4) {
            int at = offset + k;
            addFour(
                    sums,
                    factor * weights[at],
                    rows[k],
                    factor * weights[at + 1],
                    rows[k + 1],
                    factor * weights[at + 2],
                    rows[k + 2],
                    factor * weights[at + 3],
                    rows[k + 3]);
        }
        for (; k < count; k++) {
            addOne(sums, factor * weights[offset + k], rows[k]);
        }
    }

    private static void addFour(
            double[] sums, double p, double[] a, double q, double[] b, double r, double[] c, double s, double[] d) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += (p * a[i] + q * b[i]) + (r * c[i] + s * d[i]);
        }
    }

    private static void addOne(double[] sums, double weight, double[] row) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += weight * row[i];
        }
    }

    public static double[] filled(int length, double value) {
        double[] values = new double[length];
        Arrays.fill(values, value);
        return values;
    }

    /** The arrays end to end. */
    public static double[] concatenate(List<double[]> parts) {
        DoubleBuffer all = DoubleBuffer.allocate(
                parts.stream().mapToInt(part -> part.length).reduce(0, Math::addExact));
        parts.forEach(all::put);
        return all.array();
    }

    /** The matrix with one more column; it has as many rows as {@code column} has values. */
    public static double[] appendColumn(double[] matrix, double[] column) {
        int width = matrix.length / column.length;
        double[] wider = new double[matrix.length + column.length];
        for (int row = 0; row < column.length; row++) {
            System.arraycopy(matrix, row * width, wider, row * (width + 1), width);
            wider[row * (width + 1) + width] = column[row];
        }
        return wider;
    }

    /** The index of the first largest value in [from, to). */
    public static int argMax(double[] values, int from, int to) {
        int best = from;
        for (int i = from + 1; i < to; i++) {
            if (values[i] > values[best]) {
                best = i;
            }
        }
        return best;
    }

    /** How far into [from, to) the one 1 among zeros is, or -1 if the values are not one-hot. */
    public static int hotIndex(double[] values, int from, int to) {
        int hot = argMax(values, from, to);
        for (int i = from; i < to; i++) {
            if (values[i] != (i == hot ? 1 : 0)) {
                return -1;
            }
        }
        return hot - from;
    }

    /** How many of the rising edges are below the value. */
    public static int countBelow(double[] edges, double value) {
        int low = 0;
        for (int length = edges.length; length > 0; length /= 2) {
            low += edges[low + length / 2] < value ? length - length / 2 : 0;
        }
        return low;
    }

    /**
     * The same for many finite values. Their searches advance together, by the sign of a difference, so that none waits for another
     * or mispredicts a branch.
     */
    public static void countBelow(double[] edges, double[] values, int[] counts) {
        Arrays.fill(counts, 0);
        for (int length = edges.length; length > 0; length /= 2) {
            int half = length / 2;
            int step = length - half;
            for (int i = 0; i < counts.length; i++) {
                counts[i] += step & (int) (Double.doubleToRawLongBits(edges[counts[i] + half] - values[i] + 0.0) >> 63);
            }
        }
    }

    public static boolean allFinite(double[] values) {
        for (double value : values) {
            if (!Double.isFinite(value)) {
                return false;
            }
        }
        return true;
    }

    /** The numbers 0 to {@code length} - 1 in random order. */
    public static int[] permutation(int length, RandomGenerator random) {
        int[] order = new int[length];
        for (int i = 0; i < length; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }
}
