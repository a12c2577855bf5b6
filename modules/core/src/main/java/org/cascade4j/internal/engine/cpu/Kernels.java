package org.cascade4j.internal.engine.cpu;

import org.cascade4j.internal.model.network.UnitRange;

/**
 * The element-wise steps on a tile. A tile's matrices have a row for each unit and a column for each example, with no
 * gap between rows. An instance belongs to one thread.
 */
interface Kernels {
    /** Replaces the sums of a span's units, which start at {@code sums}, by their activations. */
    void activate(Matrix sums, UnitRange span, DropoutMasks masks);

    /** Multiplies the deltas of a span's units by their slopes. The span must have been activated on this tile. */
    void applySlopes(Matrix deltas, Matrix activations, UnitRange span, DropoutMasks masks);

    /** Adds κ·w·v to the deltas of each candidate, and writes its v² to {@code squares}. */
    void addCurvature(Matrix deltas, Matrix activations, Matrix weights, double[] curvatures, Matrix squares);

    /**
     * Replaces the outputs' sums by their deltas, times the examples' weights, and adds to the tally.
     *
     * @param targets a row for each output, and then a row of weights, which are zero in the padding
     * @param raw whether to leave out a sigmoid output's slope, so that the delta is y - t
     */
    void toDeltas(Matrix sums, Matrix targets, ErrorAccumulator errorSums, boolean raw);
}
