package org.cascade4j.spi.engine;

import java.util.List;
import org.cascade4j.Activation;

/**
 * A pool as the candidate pass takes it, and the arrays that the pass fills. With C = Σ v·residual for each output and
 * V = Σ v², the gradient is that of -Σ σ·C + κ·V/2, for each candidate.
 */
public final class Candidates {
    private final List<Activation> activations;
    private final boolean withSquares;
    private final double[] weights;
    private final double[] gradient;
    private final double[] factors;
    private final double[] correlations;
    private final double[] curvatures;
    private final double[] squares;

    /** Without squares, V is not measured and κ is not used. The weights, [pool, U], are not copied. */
    public Candidates(List<Activation> activations, double[] weights, int outputs, boolean withSquares) {
        this.activations = List.copyOf(activations);
        this.weights = weights;
        this.withSquares = withSquares;
        gradient = new double[weights.length];
        factors = new double[size() * outputs];
        correlations = new double[factors.length];
        curvatures = new double[size()];
        squares = new double[size()];
    }

    public int size() {
        return activations.size();
    }

    public List<Activation> activations() {
        return activations;
    }

    public boolean withSquares() {
        return withSquares;
    }

    /** [pool, U]. */
    public double[] weights() {
        return weights;
    }

    /** σ, [pool, outputs]. */
    public double[] factors() {
        return factors;
    }

    /** κ, [pool]. */
    public double[] curvatures() {
        return curvatures;
    }

    /** Filled by the pass: [pool, U]. */
    public double[] gradient() {
        return gradient;
    }

    /** Filled by the pass: C, [pool, outputs]. */
    public double[] correlations() {
        return correlations;
    }

    /** Filled by the pass: V, [pool]. */
    public double[] squares() {
        return squares;
    }
}
