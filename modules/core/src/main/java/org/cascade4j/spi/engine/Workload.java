package org.cascade4j.spi.engine;

import org.cascade4j.Precision;
import org.cascade4j.internal.model.network.Topology;

/**
 * The size of some work, for choosing its engine.
 *
 * @param start the network before it grows
 * @param maxUnits the most hidden units that it may grow to
 * @param members of an ensemble, which share the rows
 */
public record Workload(Kind kind, long rows, Topology start, int maxUnits, int members, Precision precision) {
    /** What is done with the rows. */
    public enum Kind {
        /** Each goes through a {@link Forward} once. */
        PREDICTION,
        /** Epochs of all the {@link Passes}, with the hidden units' activations cached. */
        CANDIDATES,
        /** Epochs of a {@link BatchPass} over all the rows. */
        WHOLE_NETWORK,
        /** {@link Stage}s over {@link BatchRows}. */
        STAGES
    }

    /** One network or ensemble on so many rows, in float32. */
    public static Workload prediction(int rows, Topology topology) {
        return new Workload(Kind.PREDICTION, rows, topology, 0, 1, Precision.FLOAT32);
    }
}
