package org.cascade4j.internal.model;

import java.io.Serializable;
import org.cascade4j.Loss;
import org.cascade4j.Output;

/**
 * What the outputs compute and are trained on. The methods are the definition for linear outputs, in terms of an
 * output's sum z and its target t.
 *
 * @param primeOffset added to the slope of a sigmoid output, so that a saturated output still learns (Fahlman 1988)
 * @param loss of linear outputs; the other outputs have their own, and leave this at {@link Loss#SQUARED}
 */
public record Objective(Output output, double primeOffset, Loss loss) implements Serializable {
    /** Under a log link, z is held within plus and minus this before its exponential is taken. NaN stays NaN. */
    public static final double MAX_LOG_MEAN = 20;

    public Objective(Output output, double primeOffset) {
        this(output, primeOffset, Loss.SQUARED);
    }

    /** The y of {@code ErrorSums}: e^z under a log link, else z. */
    public double prediction(double sum) {
        return loss.hasLogLink() ? Math.exp(bounded(sum)) : sum;
    }

    /** Half the squared error or deviance, or the whole absolute, Huber or pinball loss. */
    public double loss(double sum, double target) {
        double error = sum - target;
        double p = loss.parameter();
        double z = bounded(sum);
        return switch (loss.kind()) {
            case SQUARED -> error * error / 2;
            case ABSOLUTE -> Math.abs(error);
            case HUBER -> Math.abs(error) <= p ? error * error / 2 : p * (Math.abs(error) - p / 2);
            case QUANTILE -> error * (error > 0 ? 1 - p : -p);
            case POISSON -> Math.exp(z) - target + (target > 0 ? target * (Math.log(target) - z) : 0);
            case TWEEDIE ->
                Math.exp((2 - p) * z) / (2 - p)
                        - target * Math.exp((1 - p) * z) / (1 - p)
                        + Math.pow(target, 2 - p) / ((1 - p) * (2 - p));
        };
    }

    /** The derivative of {@link #loss(double, double)} by the sum. Past {@link #MAX_LOG_MEAN} it is that at the bound. */
    public double delta(double sum, double target) {
        double error = sum - target;
        double p = loss.parameter();
        double z = bounded(sum);
        return switch (loss.kind()) {
            case SQUARED -> error;
            case ABSOLUTE -> Math.signum(error);
            case HUBER -> Math.max(-p, Math.min(error, p));
            case QUANTILE -> Math.signum(error) * (error > 0 ? 1 - p : p);
            case POISSON -> Math.exp(z) - target;
            case TWEEDIE -> Math.exp((2 - p) * z) - target * Math.exp((1 - p) * z);
        };
    }

    private static double bounded(double sum) {
        return Math.max(-MAX_LOG_MEAN, Math.min(sum, MAX_LOG_MEAN));
    }
}
