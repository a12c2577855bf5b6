package org.cascade4j.internal.regression;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Vectors;

/**
 * A weighted linear regression with an intercept, by the sweep operator (Goodnight 1979). A column that the earlier ones nearly
 * explain is left out, with a coefficient of 0 and an infinite standard error.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record LeastSquares(double[] coefficients, double[] standardErrors, double[] residuals) {
    /** A column is kept if the earlier ones leave this share of its variance. */
    private static final double MIN_OWN_SHARE = 0.03;

    /** The columns are [columns, rows]. */
    public static LeastSquares fit(double[][] columns, double[] targets, double[] weights) {
        int count = columns.length;
        double[] roots = Arrays.stream(weights).map(Math::sqrt).toArray();
        List<double[]> centred = Parallel.map(count + 1, i -> centred(i < count ? columns[i] : targets, weights));
        List<double[]> weighted = Parallel.map(count + 1, i -> {
            double[] own = centred.get(i).clone();
            Arrays.setAll(own, row -> own[row] * roots[row]);
            return own;
        });
        double[][] gram = new double[count + 1][count + 1];
        Parallel.forEach(count + 1, i -> {
            for (int j = 0; j <= i; j++) {
                gram[i][j] = Vectors.dot(weighted.get(i), 0, weighted.get(j), targets.length);
                gram[j][i] = gram[i][j];
            }
        });
        double[] squares =
                IntStream.range(0, count).mapToDouble(i -> gram[i][i]).toArray();
        BitSet kept = new BitSet();
        for (int i = 0; i < count; i++) {
            if (gram[i][i] > MIN_OWN_SHARE * squares[i] && kept.cardinality() < targets.length - 2) {
                sweep(gram, i);
                kept.set(i);
            }
        }
        double variance = Math.max(0, gram[count][count]) / (targets.length - 1 - kept.cardinality());
        LeastSquares fit = new LeastSquares(
                new double[count], Vectors.filled(count, Double.POSITIVE_INFINITY), centred.get(count));
        kept.stream().forEach(i -> {
            fit.coefficients[i] = gram[i][count];
            fit.standardErrors[i] = Math.sqrt(variance * gram[i][i]);
            Arrays.setAll(fit.residuals, row -> fit.residuals[row] - fit.coefficients[i] * centred.get(i)[row]);
        });
        return fit;
    }

    private static double[] centred(double[] values, double[] weights) {
        Moments moments = new Moments();
        moments.addAll(values, weights);
        double[] centred = new double[values.length];
        if (moments.varies()) {
            Arrays.setAll(centred, row -> values[row] - moments.mean());
        }
        return centred;
    }

    private static void sweep(double[][] matrix, int pivot) {
        double divisor = matrix[pivot][pivot];
        Vectors.scale(matrix[pivot], 1 / divisor);
        for (int i = 0; i < matrix.length; i++) {
            if (i != pivot) {
                double factor = matrix[i][pivot];
                for (int j = 0; j < matrix.length; j++) {
                    matrix[i][j] -= factor * matrix[pivot][j];
                }
                matrix[i][pivot] = -factor / divisor;
            }
        }
        matrix[pivot][pivot] = 1 / divisor;
    }

    /** Whether a coefficient is more than so many standard errors from 0. */
    public boolean isSignificant(int column, double errors) {
        return Math.abs(coefficients[column]) > errors * standardErrors[column];
    }
}
