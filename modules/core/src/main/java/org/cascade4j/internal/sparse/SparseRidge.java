package org.cascade4j.internal.sparse;

import java.util.Arrays;
import org.cascade4j.internal.util.Vectors;

/**
 * Weighted ridge regression, with an intercept that is not penalised, on some rows of a {@link SparseMatrix}. It is solved by conjugate
 * gradients (Hestenes and Stiefel 1952), so a step takes one pass over the values. The diagonal preconditions them, as keys differ so much in how
 * common they are.
 */
final class SparseRidge {
    private static final int MAX_STEPS = 30;

    /** The steps end once the residual of the normal equations is this share of their right side. */
    private static final double TOLERANCE = 0.01;

    private final SparseMatrix matrix;
    private final int[] rows;
    private final double[] weights;
    private final double[] means;
    private final double[] diagonal;

    /** The weights are those of all the matrix's rows. */
    SparseRidge(SparseMatrix matrix, int[] rows, double[] weights) {
        this.matrix = matrix;
        this.rows = rows;
        this.weights = weights;
        means = new double[matrix.keys().length];
        double total = Arrays.stream(rows).mapToDouble(row -> weights[row]).sum();
        Arrays.stream(rows).forEach(row -> matrix.addTo(means, row, weights[row] / total));
        diagonal = new double[means.length];
        Arrays.stream(rows).forEach(row -> matrix.addSquaresTo(diagonal, row, weights[row]));
    }

    /** What makes the mean score of its rows 0. The targets' mean is left out, since that of the other folds would give a fold's away. */
    double offset(double[] coefficients) {
        return -dot(means, coefficients);
    }

    /** The coefficients under this penalty, from those under another, which are not changed. */
    double[] solve(double[] targets, double penalty, double[] start) {
        double[] coefficients = start.clone();
        double[] residual = new double[start.length];
        double total = 0;
        for (int row : rows) {
            matrix.addTo(residual, row, weights[row] * targets[row]);
            total += weights[row] * targets[row];
        }
        add(residual, -total, means);
        double[] scaled = new double[start.length];
        double enough = TOLERANCE * TOLERANCE * precondition(residual, penalty, scaled);
        double[] product = new double[start.length];
        multiply(coefficients, penalty, product);
        add(residual, -1, product);
        double squares = precondition(residual, penalty, scaled);
        double[] direction = scaled.clone();
        for (int step = 0; step < MAX_STEPS && squares > enough; step++) {
            multiply(direction, penalty, product);
            double length = squares / dot(direction, product);
            add(coefficients, length, direction);
            add(residual, -length, product);
            double before = squares;
            squares = precondition(residual, penalty, scaled);
            Vectors.scale(direction, squares / before);
            add(direction, 1, scaled);
        }

        return coefficients;
    }

    /** Divides the residual by the diagonal, and returns the product of the two. */
    private double precondition(double[] residual, double penalty, double[] scaled) {
        for (int i = 0; i < scaled.length; i++) {
            scaled[i] = residual[i] / (diagonal[i] + penalty);
        }
        return dot(residual, scaled);
    }

    /** The centred normal equations' matrix times a vector. */
    private void multiply(double[] vector, double penalty, double[] product) {
        double offset = offset(vector);
        Arrays.fill(product, 0);
        for (int row : rows) {
            matrix.addTo(product, row, weights[row] * (matrix.dot(row, vector) + offset));
        }
        add(product, penalty, vector);
    }

    private static double dot(double[] one, double[] other) {
        return Vectors.dot(one, 0, other, other.length);
    }

    private static void add(double[] sums, double factor, double[] values) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += factor * values[i];
        }
    }
}
