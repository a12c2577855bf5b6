package org.cascade4j.internal.engine.common;

import java.util.Arrays;
import org.cascade4j.internal.util.Vectors;

/** The iteration X ← (A + B·XXᵀ + C·(XXᵀ)²)·X, with the coefficients of Jordan and others' Muon (2024). */
public final class NewtonSchulz {
    public static final int STEPS = 5;
    public static final double A = 3.4445;
    public static final double B = -4.775;
    public static final double C = 2.0315;

    private NewtonSchulz() {}

    /** The iteration in plain Java, on a row-major matrix, for a process that has no engine of its own. */
    public static void orthogonalise(double[] matrix, int rows) {
        int columns = matrix.length / rows;
        double[][] x = new double[rows][];
        Arrays.setAll(x, row -> Arrays.copyOfRange(matrix, row * columns, (row + 1) * columns));
        for (int step = 0; step < STEPS; step++) {
            double[][] gram = new double[rows][rows];
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j <= i; j++) {
                    gram[i][j] = Vectors.dot(x[i], 0, x[j], columns);
                    gram[j][i] = gram[i][j];
                }
            }
            double[][] polynomial = product(gram, gram);
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < rows; j++) {
                    polynomial[i][j] = (i == j ? A : 0) + B * gram[i][j] + C * polynomial[i][j];
                }
            }
            x = product(polynomial, x);
        }
        for (int row = 0; row < rows; row++) {
            System.arraycopy(x[row], 0, matrix, row * columns, columns);
        }
    }

    private static double[][] product(double[][] square, double[][] other) {
        double[][] product = new double[square.length][other[0].length];
        for (int i = 0; i < square.length; i++) {
            double[] sums = product[i];
            for (int term = 0; term < square.length; term++) {
                double factor = square[i][term];
                double[] row = other[term];
                for (int j = 0; j < sums.length; j++) {
                    sums[j] += factor * row[j];
                }
            }
        }
        return product;
    }
}
