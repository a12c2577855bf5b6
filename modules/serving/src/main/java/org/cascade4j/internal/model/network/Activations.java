package org.cascade4j.internal.model.network;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.util.Vectors;

/** The units' functions in float64. */
public final class Activations {
    private static final int KNOTS_PER_UNIT = 16;

    /** Beyond this the sigmoid is flat in float64. */
    private static final int FLAT = 38;

    /** tanh(z/2) at each knot from -FLAT to FLAT. */
    private static final double[] TANH = IntStream.rangeClosed(-FLAT * KNOTS_PER_UNIT, FLAT * KNOTS_PER_UNIT)
            .mapToDouble(knot -> StrictMath.tanh(0.5 * knot / KNOTS_PER_UNIT))
            .toArray();

    private Activations() {}

    /**
     * f(z) = 1/(1+e^-z) - 0.5 = tanh(z/2)/2, the papers' function, to within 1e-15. Its slope is 0.25 - f². Each unit of a
     * cascade waits for the one before, so this avoids the delay of an exponential: it takes the nearest knot's tanh, and
     * the rest by its series and the addition formula.
     */
    public static double sigmoid(double sum) {
        if (Math.abs(sum) > FLAT) {
            return Math.copySign(0.5, sum);
        }
        double knot = Math.rint(sum * KNOTS_PER_UNIT);
        double near = TANH[(int) knot + FLAT * KNOTS_PER_UNIT];
        double rest = 0.5 * sum - knot * (0.5 / KNOTS_PER_UNIT);
        double square = rest * rest;
        double tanh =
                (rest - rest * square * (1.0 / 3)) + (square * square) * (rest * (2.0 / 15 - square * (17.0 / 315)));
        return 0.5 * (near + tanh) / (1 + near * tanh);
    }

    public static double apply(Activation activation, double sum) {
        return switch (activation) {
            case SIGMOID -> sigmoid(sum);
            case GAUSSIAN -> Math.exp(-sum * sum);
            case RELU -> Math.max(sum, 0);
            case TANH -> 2 * sigmoid(2 * sum);
        };
    }

    /** Replaces many sums of one hidden unit by its values. */
    public static void apply(Activation activation, double[] sums) {
        switch (activation) {
            case SIGMOID -> sigmoids(sums);
            case GAUSSIAN -> Arrays.setAll(sums, i -> apply(activation, sums[i]));
            case RELU -> rectify(sums);
            case TANH -> {
                Vectors.scale(sums, 2);
                sigmoids(sums);
                Vectors.scale(sums, 2);
            }
        }
    }

    private static void rectify(double[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] = Math.max(sums[i], 0);
        }
    }

    /**
     * Within 1e-14 of {@link #sigmoid}, in loops that the JIT compiler vectorises. It takes m = e^(z/256) - 1 from its
     * series, doubles the exponent eight times by m ← m·(2 + m), and returns m/(2m + 4).
     */
    private static void sigmoids(double[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] = Math.max(Math.min(sums[i], 36), -36) * (1.0 / 256);
        }
        for (int i = 0; i < sums.length; i++) {
            double y = sums[i];
            sums[i] = y
                    * (1
                            + y
                                    * (1.0 / 2
                                            + y
                                                    * (1.0 / 6
                                                            + y
                                                                    * (1.0 / 24
                                                                            + y
                                                                                    * (1.0 / 120
                                                                                            + y
                                                                                                    * (1.0 / 720
                                                                                                            + y
                                                                                                                    * (1.0
                                                                                                                            / 5040)))))));
        }
        for (int i = 0; i < sums.length; i++) {
            double m = sums[i];
            m *= 2 + m;
            m *= 2 + m;
            m *= 2 + m;
            m *= 2 + m;
            m *= 2 + m;
            m *= 2 + m;
            m *= 2 + m;
            m *= 2 + m;
            sums[i] = m / (2 * m + 4);
        }
    }

    public static double logistic(double sum) {
        return 1 / (1 + Math.exp(-sum));
    }

    /** Replaces one row's output sums by the outputs. */
    public static void apply(Output output, double[] sums) {
        switch (output) {
            case LINEAR -> {}
            case SIGMOID -> Arrays.setAll(sums, o -> sigmoid(sums[o]));
            case LOGISTIC -> Arrays.setAll(sums, o -> logistic(sums[o]));
            case SOFTMAX -> softmax(sums, 0, sums.length);
        }
    }

    /** Replaces the logits in [from, to) by their probabilities. */
    public static void softmax(double[] values, int from, int to) {
        double largest = values[Vectors.argMax(values, from, to)];
        double total = 0;
        for (int i = from; i < to; i++) {
            values[i] = values[i] == largest ? 1 : Math.exp(values[i] - largest);
            total += values[i];
        }
        for (int i = from; i < to; i++) {
            values[i] /= total;
        }
    }

    /** log Σ e^z, without overflow. */
    public static double logSumExp(double[] sums) {
        double largest = sums[Vectors.argMax(sums, 0, sums.length)];
        double total = 0;
        for (double sum : sums) {
            total += Math.exp(sum - largest);
        }
        return largest + Math.log(total);
    }
}
