package org.cascade4j.internal.sparse;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.model.sparse.SparseWeights;

/**
 * One {@link SparseRidge} for each fold and output, under the penalty whose held-out scores follow the targets best. The scores are then
 * scaled to fit those rows, so their size does not depend on the penalty.
 */
final class RidgePath {
    private static final double FIRST_PENALTY = 10;
    private static final double LAST_PENALTY = 0.01;
    private static final double PENALTY_STEP = 2.5;

    /** A lower penalty must explain this much more. */
    private static final double MIN_GAIN = 1.002;

    private final SparseMatrix matrix;
    private final double[][] targets;
    private final double[] weights;
    private final int[] folds;
    private final List<SparseRidge> ridges;
    private final Solution best;

    /**
     * The fits under one penalty.
     *
     * @param coefficients for each fold, those of each output
     * @param fits of each output's held-out scores
     */
    private record Solution(List<double[]> coefficients, List<Agreement> fits) {
        double explained() {
            return fits.stream().mapToDouble(Agreement::explained).sum();
        }
    }

    /** Weighted sums over the rows, of the scores and the centred targets. */
    private record Agreement(double products, double scoreSquares, double productSquares) {
        double slope() {
            return products > 0 ? products / scoreSquares : 0;
        }

        double explained() {
            return slope() * products;
        }
    }

    /** The targets are [outputs, rows], and centred. The weights' mean is 1. */
    RidgePath(SparseMatrix matrix, double[][] targets, double[] weights, int[] folds, int foldCount) {
        this.matrix = matrix;
        this.targets = targets;
        this.weights = weights;
        this.folds = folds;
        ridges = Parallel.map(
                foldCount,
                fold -> new SparseRidge(
                        matrix,
                        IntStream.range(0, folds.length)
                                .filter(row -> folds[row] != fold)
                                .toArray(),
                        weights));
        Solution found =
                solve(FIRST_PENALTY, Collections.nCopies(foldCount * targets.length, new double[matrix.keys().length]));
        for (double penalty = FIRST_PENALTY / PENALTY_STEP; penalty > LAST_PENALTY; penalty /= PENALTY_STEP) {
            Solution next = solve(penalty, found.coefficients());
            if (!(next.explained() > MIN_GAIN * found.explained())) {
                break;
            }
            found = next;
        }
        best = found;
    }

    private Solution solve(double penalty, List<double[]> starts) {
        int outputs = targets.length;
        List<double[]> coefficients = Parallel.map(
                starts.size(), i -> ridges.get(i / outputs).solve(targets[i % outputs], penalty, starts.get(i)));
        return new Solution(
                coefficients, Parallel.map(outputs, output -> agreement(heldOutScores(coefficients, output), output)));
    }

    private double[] heldOutScores(List<double[]> coefficients, int output) {
        double[] offsets = new double[ridges.size()];
        Arrays.setAll(offsets, fold -> ridges.get(fold).offset(coefficients.get(fold * targets.length + output)));
        double[] scores = new double[folds.length];
        Arrays.setAll(
                scores,
                row -> offsets[folds[row]] + matrix.dot(row, coefficients.get(folds[row] * targets.length + output)));
        return scores;
    }

    /** Each row's score from the other folds. */
    double[] heldOutScores(int output) {
        return heldOutScores(best.coefficients(), output);
    }

    private Agreement agreement(double[] scores, int output) {
        double products = 0;
        double scoreSquares = 0;
        double productSquares = 0;
        for (int row = 0; row < folds.length; row++) {
            double score = scores[row];
            double product = weights[row] * score * targets[output][row];
            products += product;
            productSquares += product * product;
            scoreSquares += weights[row] * score * score;
        }
        return new Agreement(products, scoreSquares, productSquares);
    }

    /** The weighted squares of the targets that the held-out scores account for. */
    double explained() {
        return best.explained();
    }

    /** The standard errors by which an output's held-out scores follow its targets. */
    double evidence(int output) {
        Agreement fit = best.fits().get(output);
        return fit.products() > 0 ? fit.products() / Math.sqrt(fit.productSquares()) : 0;
    }

    /** The weights that have not seen a fold, scaled by at least this factor. */
    SparseWeights without(int fold, SparseFormat format, double minSlope) {
        int outputs = targets.length;
        float[] all = new float[matrix.keys().length * outputs];
        double[] offsets = new double[outputs];
        for (int output = 0; output < outputs; output++) {
            double[] own = best.coefficients().get(fold * outputs + output);
            double slope = Math.max(minSlope, best.fits().get(output).slope());
            for (int column = 0; column < own.length; column++) {
                all[column * outputs + output] = (float) (slope * own[column] * matrix.scale(column));
            }
            offsets[output] = slope * ridges.get(fold).offset(own);
        }
        return new SparseWeights(format, matrix.keys(), all, offsets);
    }
}
