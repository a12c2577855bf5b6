package org.cascade4j.internal.sparse;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.sparse.SparseVector;

/**
 * Sparse cells as the rows of a matrix, with a column for each key that recurs. The columns are scaled for ridge regression: a rare key
 * counts for more, by the root of its inverse document frequency, and a row has length 1 on average.
 */
final class SparseMatrix {
    /** A key whose values are over this many times the usual size is scaled down to that. */
    private static final double MAX_SIZE = 3;

    private static final int ROWS_PER_TASK = 1024;

    private final int[] keys;
    private final double[] scales;
    private final int[][] columns;
    private final float[][] values;

    /** Takes the keys of at least {@code minRows} cells, or the commonest of them, but for those withheld. */
    SparseMatrix(List<SparseVector> cells, Set<Integer> withheld, int minRows, int maxKeys) {
        keys = Arrays.stream(commonKeys(cells, minRows, maxKeys))
                .filter(key -> !withheld.contains(key))
                .toArray();
        columns = new int[cells.size()][];
        values = new float[cells.size()][];
        Parallel.forRanges(
                cells.size(),
                ROWS_PER_TASK,
                (from, to) -> IntStream.range(from, to).forEach(row -> place(cells.get(row), row)));
        scales = scales();
        for (int row = 0; row < columns.length; row++) {
            for (int i = 0; i < columns[row].length; i++) {
                values[row][i] *= (float) scales[columns[row][i]];
            }
        }
    }

    private static int[] commonKeys(List<SparseVector> cells, int minRows, int maxKeys) {
        int[] all =
                cells.stream().flatMapToInt(cell -> Arrays.stream(cell.keys())).toArray();
        Arrays.sort(all);
        LongStream.Builder counted = LongStream.builder();
        for (int start = 0, end = 1; start < all.length; end++) {
            if (end == all.length || all[end] != all[start]) {
                if (end - start >= minRows) {
                    counted.add((long) (start - end) << Integer.SIZE | Integer.toUnsignedLong(all[start]));
                }
                start = end;
            }
        }
        return counted.build()
                .sorted()
                .limit(maxKeys)
                .mapToInt(entry -> (int) entry)
                .sorted()
                .toArray();
    }

    private void place(SparseVector cell, int row) {
        int[] found = new int[cell.keys().length];
        float[] own = new float[found.length];
        int count = 0;
        for (int i = 0; i < found.length; i++) {
            found[count] = Arrays.binarySearch(keys, cell.keys()[i]);
            own[count] = (float) Math.max(-Float.MAX_VALUE, Math.min(cell.values()[i], Float.MAX_VALUE));
            count += found[count] >= 0 && own[count] != 0 ? 1 : 0;
        }
        columns[row] = Arrays.copyOf(found, count);
        values[row] = Arrays.copyOf(own, count);
    }

    private double[] scales() {
        int[] counts = new int[keys.length];
        double[] squares = new double[keys.length];
        for (int row = 0; row < columns.length; row++) {
            for (int i = 0; i < columns[row].length; i++) {
                counts[columns[row][i]]++;
                squares[columns[row][i]] += (double) values[row][i] * values[row][i];
            }
        }
        int[] used =
                IntStream.range(0, keys.length).filter(key -> counts[key] > 0).toArray();
        double[] sizes = Arrays.stream(used)
                .mapToDouble(key -> squares[key] / counts[key])
                .sorted()
                .toArray();
        double[] factors = new double[keys.length];
        double total = 0;
        for (int key : used) {
            double size = Math.max(sizes[sizes.length / 2], squares[key] / counts[key] / (MAX_SIZE * MAX_SIZE));
            factors[key] = (1 + StrictMath.log((double) columns.length / counts[key])) / size;
            total += factors[key] * squares[key];
        }
        for (int key : used) {
            factors[key] = Math.sqrt(factors[key] * columns.length / total);
        }
        return factors;
    }

    /** Each column's key, rising. */
    int[] keys() {
        return keys;
    }

    /** What a column's values were multiplied by. */
    double scale(int column) {
        return scales[column];
    }

    /** One row times a vector. */
    double dot(int row, double[] vector) {
        int[] own = columns[row];
        float[] entries = values[row];
        double sum = 0;
        for (int i = 0; i < own.length; i++) {
            sum += entries[i] * vector[own[i]];
        }
        return sum;
    }

    /** The same for the squares of its values. */
    void addSquaresTo(double[] vector, int row, double factor) {
        for (int i = 0; i < columns[row].length; i++) {
            vector[columns[row][i]] += factor * values[row][i] * values[row][i];
        }
    }

    /** Adds a multiple of one row to a vector. */
    void addTo(double[] vector, int row, double factor) {
        int[] own = columns[row];
        float[] entries = values[row];
        for (int i = 0; i < own.length; i++) {
            vector[own[i]] += factor * entries[i];
        }
    }
}
