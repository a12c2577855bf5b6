package org.cascade4j.spi.engine;

import org.cascade4j.Activation;
import org.jspecify.annotations.Nullable;

/**
 * One set of rows held by an engine, and the sums over them that Cascade-Correlation needs.
 *
 * <p>Matrices are flat and row-major. U is one for the bias, plus the inputs, plus the units installed so far. Gradients
 * are summed over the rows, never averaged, and overwrite their argument. A pass allocates nothing that grows with the
 * rows, and its result does not depend on the number of threads. One thread at a time may call an instance.
 */
public interface Passes extends AutoCloseable {
    /**
     * The output pass, over the cached activations.
     *
     * @param weights [outputs, U]
     * @param gradient [outputs, U], or null to measure only
     */
    ErrorSums outputs(double[] weights, double @Nullable [] gradient);

    /**
     * Keeps what the candidates correlate with: (e - ē)/Q, where e is the output delta at these weights, ē its mean for
     * each output and Q = Σe². If Q is zero, so is the residual.
     *
     * @param weights [outputs, U]
     * @param raw whether to keep e itself instead, and without a sigmoid output's slope: y - t under squared error
     */
    default void keepResidual(double[] weights, boolean raw) {
        DeltaMoments moments = keepDeltas(weights, raw);
        if (!raw) {
            centreResidual(moments);
        }
    }

    /** The first half of {@link #keepResidual}, and all of it if raw, when the result means nothing. */
    DeltaMoments keepDeltas(double[] weights, boolean raw);

    /** The second half, by the moments of all the rows, of which these may be a part. */
    void centreResidual(DeltaMoments moments);

    /** The candidate pass, over the cached activations and the kept residual. */
    void candidates(Candidates pool);

    /** Caches the activations of a new unit, which sees the first {@code weights.length} units. U grows by one. */
    void install(double[] weights, Activation activation);

    /** Frees the arrays and threads. */
    @Override
    void close();
}
