package org.cascade4j.internal.train.optimise;

import java.util.function.DoubleUnaryOperator;

/**
 * RPROP (Riedmiller and Braun 1993) without backtracking: a step grows while its gradient keeps its sign; when the sign
 * changes, the step halves and the weight waits one epoch. The rule is written without branches, which on signs that
 * flip at random would cost more than a small network's whole pass.
 */
public final class Rprop implements UpdateRule {
    private static final double LARGEST = 50;
    private static final double SMALLEST = 1e-6;

    /**
     * What to add to the step of a weight in [from, to) when its gradient changes sign.
     *
     * @param amount a function of the step before halving
     */
    public record Noise(int from, int to, DoubleUnaryOperator amount) {
        public static final Noise NONE = new Noise(0, 0, step -> 0);
    }

    private final double[] steps;
    private final double decay;
    private final Noise noise;

    /** The sign of each gradient, and that of the last move, which is 0 after a wait. */
    private final double[] signs;

    private final double[] moves;

    /** 1 where the two agree, -1 where they are opposed, and otherwise 0. */
    private final double[] agreements;

    private final double[] added;

    public Rprop(double[] firstSteps, double decay, Noise noise) {
        steps = firstSteps.clone();
        signs = new double[steps.length];
        moves = new double[steps.length];
        agreements = new double[steps.length];
        added = new double[steps.length];
        this.decay = decay;
        this.noise = noise;
    }

    @Override
    public void step(double[] weights, double[] gradient) {
        for (int i = 0; i < weights.length; i++) {
            signs[i] = Math.max(-1.0, Math.min((gradient[i] + decay * weights[i]) * 1e300, 1.0));
            agreements[i] = signs[i] * moves[i];
        }
        for (int i = noise.from(); i < noise.to(); i++) {
            added[i] = agreements[i] < 0 ? noise.amount().applyAsDouble(steps[i]) : 0;
        }
        for (int i = 0; i < weights.length; i++) {
            // The factor is 1.2, 1 or 0.5.
            double factor = Math.min(1 + 0.2 * agreements[i], 1 + 0.5 * agreements[i]);
            steps[i] = Math.max(SMALLEST, Math.min(steps[i] * factor, LARGEST)) + added[i];
        }
        for (int i = 0; i < weights.length; i++) {
            moves[i] = signs[i] * Math.min(1 + agreements[i], 1.0);
            weights[i] -= moves[i] * steps[i];
        }
    }
}
