package org.cascade4j.internal.engine.cpu;

import java.util.Arrays;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Activations;
import org.cascade4j.internal.model.network.UnitRange;

/** The float64 steps, exact and one number at a time. */
final class DoubleKernels implements Kernels {
    private final Objective objective;
    private final int width;
    private final double[] sums;
    private final double[] outputs;

    private final float[] mask;

    /** Of the units last activated, [units, width]. */
    private double[] slopes = {};

    DoubleKernels(Objective objective, int outputCount, int width) {
        mask = new float[width];
        this.objective = objective;
        this.width = width;
        sums = new double[outputCount];
        outputs = new double[outputCount];
    }

    @Override
    public void activate(Matrix values, UnitRange span, DropoutMasks masks) {
        if (slopes.length < (span.start() + span.size()) * width) {
            slopes = Arrays.copyOf(slopes, 2 * (span.start() + span.size()) * width);
        }
        boolean masked = masks.active() && span.activation() == Activation.RELU;
        for (int unit = 0; unit < span.size(); unit++) {
            if (masked) {
                masks.read(span.start() + unit, mask, 0);
            }
            for (int example = 0; example < width; example++) {
                double sum = values.block().get(values.index(unit, example));
                double value = Activations.apply(span.activation(), sum);
                double factor = masked ? mask[example] * masks.scale() : 1;
                values.block().set(values.index(unit, example), factor * value);
                slopes[(span.start() + unit) * width + example] = switch (span.activation()) {
                    case SIGMOID -> 0.25 - value * value;
                    case GAUSSIAN -> -2 * sum * value;
                    case RELU -> sum > 0 ? factor : 0;
                    case TANH -> 1 - value * value;
                };
            }
        }
    }

    @Override
    public void applySlopes(Matrix deltas, Matrix activations, UnitRange span, DropoutMasks masks) {
        for (int i = 0; i < span.size() * width; i++) {
            int index = deltas.offset() + i;
            deltas.block().set(index, deltas.block().get(index) * slopes[span.start() * width + i]);
        }
    }

    @Override
    public void addCurvature(Matrix deltas, Matrix activations, Matrix weights, double[] curvatures, Matrix squares) {
        for (int i = 0; i < curvatures.length * width; i++) {
            double value = activations.block().get(activations.offset() + i);
            double added = curvatures[i / width] * weights.block().get(weights.offset() + i % width) * value;
            deltas.block().set(deltas.offset() + i, deltas.block().get(deltas.offset() + i) + added);
            squares.block().set(squares.offset() + i, value * value);
        }
    }

    @Override
    public void toDeltas(Matrix values, Matrix targets, ErrorAccumulator errorSums, boolean raw) {
        Output output = objective.output();
        for (int example = 0; example < width; example++) {
            double weight = targets.block().get(targets.index(sums.length, example));
            for (int o = 0; o < sums.length; o++) {
                sums[o] = values.block().get(values.index(o, example));
                outputs[o] = sums[o];
            }
            Activations.apply(output, outputs);
            double normaliser = output == Output.SOFTMAX ? Activations.logSumExp(sums) : 0;
            for (int o = 0; o < sums.length; o++) {
                double target = targets.block().get(targets.index(o, example));
                double z = sums[o];
                double error = (output == Output.LINEAR ? objective.prediction(z) : outputs[o]) - target;
                double loss =
                        switch (output) {
                            case LINEAR -> objective.loss(z, target);
                            case SIGMOID -> error * error / 2;
                            case LOGISTIC -> Math.log1p(Math.exp(-Math.abs(z))) + Math.max(z, 0) - target * z;
                            case SOFTMAX -> target * (normaliser - z);
                        };
                double slope = (output == Output.SIGMOID && !raw)
                        ? 0.25 - outputs[o] * outputs[o] + objective.primeOffset()
                        : 1;
                values.block()
                        .set(
                                values.index(o, example),
                                weight * (output == Output.LINEAR ? objective.delta(z, target) : error) * slope);
                errorSums.add(weight * loss, weight * error * error, weight > 0 ? Math.abs(error) : 0);
            }
        }
    }
}
