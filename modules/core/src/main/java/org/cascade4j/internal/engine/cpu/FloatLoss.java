package org.cascade4j.internal.engine.cpu;

import java.util.Arrays;
import org.cascade4j.Output;
import org.cascade4j.internal.model.Objective;

/** The output functions, deltas and losses of a float32 tile. Every array has one entry for each example. */
final class FloatLoss {
    /** This many factors, each at most the number of outputs, cannot overflow a double. Divides every tile's width. */
    private static final int FACTORS = 16;

    private final Objective objective;
    private final int width;
    private final float[][] values;
    private final float[][] targets;
    private final float[] weights;
    /** The part of the cross-entropy that needs no logarithm. */
    private final float[] linearLoss;

    private final float[] squared;
    private final float[] worst;
    private final float[] work;

    FloatLoss(Objective objective, int outputs, int width) {
        this.objective = objective;
        this.width = width;
        values = new float[outputs][width];
        targets = new float[outputs][width];
        weights = new float[width];
        linearLoss = new float[width];
        squared = new float[width];
        worst = new float[width];
        work = new float[width];
    }

    /** See {@link Kernels#toDeltas}. */
    void toDeltas(Matrix sums, Matrix tileTargets, ErrorAccumulator errorSums, boolean raw) {
        for (int o = 0; o < values.length; o++) {
            sums.block().read(sums.index(o, 0), values[o], width);
            tileTargets.block().read(tileTargets.index(o, 0), targets[o], width);
        }
        tileTargets.block().read(tileTargets.index(values.length, 0), weights, width);
        Arrays.fill(linearLoss, 0);
        Arrays.fill(squared, 0);
        Arrays.fill(worst, 0);

        Output output = objective.output();
        double logarithms = output == Output.SOFTMAX ? softmax() : 0;
        for (int o = 0; o < values.length; o++) {
            float[] y = values[o];
            if (output == Output.LOGISTIC) {
                logarithms += logistic(y, targets[o]);
            } else if (output == Output.SIGMOID) {
                FloatMath.sigmoid(y, width);
                weightedSlopes(y, weights, 0.25f + (float) objective.primeOffset(), work);
            }
            toMisses(y, targets[o], squared, worst);
            multiply(y, (output == Output.SIGMOID && !raw) ? work : weights);
            sums.block().write(sums.index(o, 0), y, width);
        }
        total(logarithms, output == Output.LINEAR || output == Output.SIGMOID, errorSums);
    }

    private void total(double logarithms, boolean quadratic, ErrorAccumulator errorSums) {
        double loss = logarithms;
        double squares = 0;
        float largest = 0;
        for (int i = 0; i < width; i++) {
            loss += weights[i] * linearLoss[i];
            squares += weights[i] * squared[i];
            if (worst[i] > largest && weights[i] > 0) {
                largest = worst[i];
            }
        }
        errorSums.add(quadratic ? squares / 2 : loss, squares, largest);
    }

    /** The loss is log Σ e^(z - max) - Σ t·(z - max). Returns the first term's weighted sum. */
    private double softmax() {
        System.arraycopy(values[0], 0, work, 0, width);
        for (int o = 1; o < values.length; o++) {
            FloatMath.raise(work, values[o]);
        }
        for (int o = 0; o < values.length; o++) {
            shift(values[o], work, targets[o], linearLoss);
            FloatMath.exp(values[o], width);
        }
        FloatMath.normalise(values, 0, values.length, work);
        return sumOfLogarithms(work);
    }

    /** The loss is log(1 + e^-|z|) + max(z, 0) - t·z. Returns the first term's weighted sum. */
    private double logistic(float[] z, float[] target) {
        splitLogistic(z, target, linearLoss, work);
        FloatMath.exp(work, width);
        add(work, 1);
        FloatMath.sigmoid(z, width);
        add(z, 0.5f);
        return sumOfLogarithms(work);
    }

    /** Examples of weight one share a logarithm of their product, because a logarithm does not vectorise. */
    private double sumOfLogarithms(float[] factors) {
        double sum = 0;
        double product = 1;
        for (int start = 0; start < width; start += FACTORS) {
            double part = 1;
            for (int i = start; i < start + FACTORS; i++) {
                if (weights[i] == 1) {
                    part *= factors[i];
                } else if (weights[i] != 0) {
                    sum += weights[i] * Math.log(factors[i]);
                }
            }
            product *= part;
            if (product > 1e150) {
                sum += Math.log(product);
                product = 1;
            }
        }
        return sum + Math.log(product);
    }

    private static void splitLogistic(float[] z, float[] target, float[] linear, float[] exponent) {
        for (int i = 0; i < z.length; i++) {
            linear[i] += Math.max(z[i], 0) - target[i] * z[i];
            exponent[i] = -Math.abs(z[i]);
        }
    }

    private static void shift(float[] z, float[] largest, float[] target, float[] linear) {
        for (int i = 0; i < z.length; i++) {
            float shifted = z[i] - largest[i];
            z[i] = shifted;
            linear[i] -= target[i] * shifted;
        }
    }

    private static void toMisses(float[] y, float[] target, float[] squares, float[] largest) {
        for (int i = 0; i < y.length; i++) {
            float error = y[i] - target[i];
            y[i] = error;
            squares[i] += error * error;
            largest[i] = Math.max(largest[i], Math.abs(error));
        }
    }

    private static void weightedSlopes(float[] y, float[] weight, float peak, float[] slopes) {
        for (int i = 0; i < y.length; i++) {
            slopes[i] = weight[i] * (peak - y[i] * y[i]);
        }
    }

    private static void add(float[] a, float b) {
        for (int i = 0; i < a.length; i++) {
            a[i] += b;
        }
    }

    private static void multiply(float[] a, float[] b) {
        for (int i = 0; i < a.length; i++) {
            a[i] *= b[i];
        }
    }
}
