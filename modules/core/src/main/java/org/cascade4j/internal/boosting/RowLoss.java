package org.cascade4j.internal.boosting;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Activations;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Quantiles;

/** An objective on one row's sums, in plain Java, with the curvature that Newton's step needs. For one thread. */
public final class RowLoss {
    private static final int NEWTON_STEPS = 24;

    private final Objective objective;
    private final double[] predictions;

    public RowLoss(Objective objective, int outputs) {
        this.objective = objective;
        predictions = new double[outputs];
    }

    /** The weighted mean loss of each row's sums. */
    public double mean(TargetMatrix rows, IntFunction<double[]> sums) {
        return moments(rows, (row, targets) -> loss(sums.apply(row), targets, 0))
                .mean();
    }

    /** Of how far each row's loss falls from some sums to others. */
    public Moments gains(TargetMatrix rows, IntFunction<double[]> before, IntFunction<double[]> after) {
        return moments(
                rows, (row, targets) -> loss(before.apply(row), targets, 0) - loss(after.apply(row), targets, 0));
    }

    private Moments moments(TargetMatrix rows, ToDoubleBiFunction<Integer, float[]> value) {
        float[] targets = new float[predictions.length];
        Moments moments = new Moments();
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(rows.targets(), row * targets.length, targets, 0, targets.length);
            moments.add(value.applyAsDouble(row, targets), rows.weights()[row]);
        }
        return moments;
    }

    /** The loss of the sums and targets that start at {@code at}. */
    public double loss(double[] sums, float[] targets, int at) {
        double normaliser = 0;
        if (objective.output() == Output.SOFTMAX) {
            System.arraycopy(sums, at, predictions, 0, predictions.length);
            normaliser = Activations.logSumExp(predictions);
        }
        double loss = 0;
        for (int i = at; i < at + predictions.length; i++) {
            double z = sums[i];
            loss += switch (objective.output()) {
                case LINEAR -> objective.loss(z, targets[i]);
                case SIGMOID -> objective.loss(Activations.sigmoid(z), targets[i]);
                case LOGISTIC -> Math.log(1 + Math.exp(-Math.abs(z))) + Math.max(z, 0) - targets[i] * z;
                case SOFTMAX -> targets[i] * (normaliser - z);
            };
        }
        return loss;
    }

    /**
     * Writes the weighted first and second derivatives of the rows [from, to).
     *
     * @param spread the mean absolute error. It stands in for the curvature that absolute and pinball losses lack.
     */
    void derivatives(
            double[] sums, TargetMatrix rows, int from, int to, double spread, float[] slopes, float[] curvatures) {
        int outputs = predictions.length;
        float[] targets = rows.targets();
        float[] weights = rows.weights();
        if (outputs == 1 && objective.output() == Output.LOGISTIC) {
            for (int row = from; row < to; row++) {
                float probability = (float) Activations.sigmoid(sums[row]) + 0.5f;
                slopes[row] = weights[row] * (probability - targets[row]);
                curvatures[row] = weights[row] * probability * (1 - probability);
            }
        } else if (outputs == 1
                && objective.output() == Output.LINEAR
                && objective.loss().equals(Loss.SQUARED)) {
            for (int row = from; row < to; row++) {
                slopes[row] = weights[row] * ((float) sums[row] - targets[row]);
                curvatures[row] = weights[row];
            }
        } else {
            for (int row = from; row < to; row++) {
                System.arraycopy(sums, row * outputs, predictions, 0, outputs);
                Activations.apply(objective.output(), predictions);
                for (int output = 0, i = row * outputs; output < outputs; output++, i++) {
                    slopes[i] = weights[row] * (float) slope(predictions[output], targets[i]);
                    curvatures[i] = weights[row] * (float) curvature(predictions[output], targets[i], spread);
                }
            }
        }
    }

    private double slope(double output, double target) {
        return switch (objective.output()) {
            case LINEAR -> objective.delta(output, target);
            case SIGMOID -> (output - target) / 4;
            case LOGISTIC, SOFTMAX -> output - target;
        };
    }

    private double curvature(double output, double target, double spread) {
        double p = objective.loss().parameter();
        return switch (objective.output()) {
            case SIGMOID -> 1.0 / 16;
            case LOGISTIC, SOFTMAX -> output * (1 - output);
            case LINEAR ->
                switch (objective.loss().kind()) {
                    case SQUARED, HUBER -> 1;
                    case ABSOLUTE -> 1 / spread;
                    case QUANTILE -> 2 * p * (1 - p) / spread;
                    case POISSON -> objective.prediction(output);
                    case TWEEDIE -> {
                        double mean = objective.prediction(output);
                        yield Math.pow(mean, 1 - p) * ((2 - p) * mean + (p - 1) * target);
                    }
                };
        };
    }

    /** What to add to every row's sums, [rows, outputs], for the least loss. The loss must have a curvature. */
    public double[] bestOffsets(double[] sums, TargetMatrix rows) {
        int outputs = predictions.length;
        double[] offsets = new double[outputs];
        double[] moved = sums.clone();
        float[] slopes = new float[sums.length];
        float[] curvatures = new float[sums.length];
        boolean quadratic =
                objective.output() == Output.LINEAR && objective.loss().equals(Loss.SQUARED);
        for (int step = 0; step < (quadratic ? 1 : NEWTON_STEPS); step++) {
            derivatives(moved, rows, 0, rows.size(), 0, slopes, curvatures);
            for (int output = 0; output < outputs; output++) {
                double slope = 0;
                double curvature = Float.MIN_NORMAL;
                for (int at = output; at < sums.length; at += outputs) {
                    slope += slopes[at];
                    curvature += curvatures[at];
                }
                // Half steps, since the outputs of a softmax all move at once.
                offsets[output] -= quadratic ? slope / curvature : Math.max(-2, Math.min(slope / curvature, 2)) / 2;
            }
            Arrays.setAll(moved, at -> sums[at] + offsets[at % outputs]);
        }
        return offsets;
    }

    boolean needsSpread() {
        return objective.loss().kind() == Loss.Kind.ABSOLUTE || objective.loss().kind() == Loss.Kind.QUANTILE;
    }

    /** The sums that do best on these rows if all are given the same. */
    public double[] bestConstant(TargetMatrix rows) {
        double[] constant = new double[predictions.length];
        IntToDoubleFunction weights = row -> rows.weights()[row];
        for (int output = 0; output < constant.length; output++) {
            int own = output;
            double[] values = ParallelArrays.doubles(rows.size(), row -> rows.targets()[row * constant.length + own]);
            double mean = Moments.of(values.length, row -> values[row], weights).mean();
            double share = Math.max(1e-6, Math.min(objective.output() == Output.SIGMOID ? mean + 0.5 : mean, 1 - 1e-6));
            constant[output] = switch (objective.output()) {
                case SOFTMAX -> Math.log(share);
                case LOGISTIC, SIGMOID -> Math.log(share / (1 - share));
                case LINEAR ->
                    switch (objective.loss().kind()) {
                        case SQUARED -> mean;
                        case ABSOLUTE, HUBER -> Quantiles.weighted(values, weights, 0.5);
                        case QUANTILE ->
                            Quantiles.weighted(values, weights, objective.loss().parameter());
                        case POISSON, TWEEDIE -> Math.log(Math.max(mean, 1e-9));
                    };
            };
        }
        return constant;
    }
}
