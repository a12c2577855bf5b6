package org.cascade4j.internal.train.optimise;

/** Moves weights downhill, remembering what it needs of earlier epochs. */
public interface UpdateRule {
    /** Changes the weights in place. The gradient does not include decay. */
    void step(double[] weights, double[] gradient);
}
