package org.cascade4j.internal.train.optimise;

/** Quickprop (Fahlman 1988): each weight jumps to the minimum of a parabola through its last two slopes. */
public final class Quickprop implements UpdateRule {
    /** A saturated unit's steps can double for a whole phase, which would overflow float32. Not in the paper. */
    private static final double LARGEST_STEP = 1e9;

    private final double epsilon;
    private final double mu;
    private final double decay;
    private final double[] steps;
    private final double[] slopes;

    /**
     * Works in the two arrays that it is given, so that a caller can carry them to a later phase.
     *
     * @param steps d, each weight's previous step; zero at first
     * @param slopes p, each weight's previous slope; zero at first
     */
    public Quickprop(double epsilon, double mu, double decay, double[] steps, double[] slopes) {
        this.epsilon = epsilon;
        this.mu = mu;
        this.decay = decay;
        this.steps = steps;
        this.slopes = slopes;
    }

    @Override
    public void step(double[] weights, double[] gradient) {
        double shrink = mu / (1 + mu);
        for (int i = 0; i < weights.length; i++) {
            double slope = gradient[i] + decay * weights[i];
            double last = steps[i];
            double step = -epsilon * slope;
            if (last != 0) {
                double uphill = Math.copySign(1, -last);
                double previous = slopes[i];
                boolean tooFar = uphill * slope >= uphill * shrink * previous;
                // Equal slopes have no parabola; that happens only after a step uphill.
                double jump = tooFar ? mu * last : previous == slope ? 0 : last * slope / (previous - slope);
                step = uphill * slope > 0 ? jump + step : jump;
            }
            step = Math.max(-LARGEST_STEP, Math.min(step, LARGEST_STEP));
            weights[i] += step;
            steps[i] = step;
            slopes[i] = slope;
        }
    }
}
