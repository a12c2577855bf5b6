package org.cascade4j.internal.train.optimise;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/**
 * The update of one Casper stage: RPROP whose first steps depend on a weight's region, with the annealed cubic penalty
 * on every weight and SARPROP's noise on those into the newest unit (Treadgold and Gedeon, section 2).
 */
public final class Sarprop implements UpdateRule {
    /** Into the newest unit; every weight while there is no hidden unit. */
    private static final double L1 = 0.2;
    /** From the newest unit to the outputs. */
    private static final double L2 = 0.005;
    /** All others. */
    private static final double L3 = 0.001;

    private final double decay;
    private final Rprop rprop;
    private final double[] penalised;
    private int epoch;
    /** S = 2^(-0.01·t). */
    private double annealing;

    /** The decay is λ. The newest unit is the last hidden one. */
    public Sarprop(Topology topology, double decay, RandomGenerator random) {
        this.decay = decay;
        int hidden = topology.hidden();
        int end = topology.outputOffset();
        int start = hidden == 0 ? end : end - topology.fanIns()[hidden - 1];
        double[] steps = Vectors.filled(topology.connections(), hidden == 0 ? L1 : L3);
        if (hidden > 0) {
            Arrays.fill(steps, start, end, L1);
            for (int output = 1; output <= topology.outputs(); output++) {
                steps[end + output * topology.units() - 1] = L2;
            }
        }
        penalised = new double[steps.length];
        rprop = new Rprop(steps, 0, new Rprop.Noise(start, end, step -> noise(step, random)));
    }

    private double noise(double step, RandomGenerator random) {
        double scale = annealing * annealing;
        return step < 0.4 * scale ? 0.8 * random.nextDouble() * scale : 0;
    }

    @Override
    public void step(double[] weights, double[] gradient) {
        annealing = StrictMath.pow(2, -0.01 * epoch++);
        double strength = decay * annealing;
        for (int i = 0; i < weights.length; i++) {
            penalised[i] = gradient[i] + strength * weights[i] * Math.abs(weights[i]);
        }
        rprop.step(weights, penalised);
    }
}
