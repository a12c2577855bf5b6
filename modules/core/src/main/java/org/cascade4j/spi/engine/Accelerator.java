package org.cascade4j.spi.engine;

import java.util.Optional;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Network;

/**
 * The cuda engine, which lives in its own jar and is found as a service. A failure of the card or its driver is an
 * {@link java.io.UncheckedIOException}, such as {@link DeviceMemoryException}.
 */
public interface Accelerator {
    /** The same engine on another of the visible GPUs. This one is on number 0. */
    Accelerator card(int number);

    /** Why it cannot run here, if it cannot. The first call opens the card, and runs nothing on it. */
    Optional<String> whyUnavailable();

    /** Why it cannot take this job, if it cannot. */
    Optional<String> whyUnavailable(Workload job);

    /** The card and, for stages, what multiplies their matrices. */
    String describe(Workload.Kind kind);

    Passes open(Rows rows, Objective objective, EngineOptions options);

    BatchRows openBatches(Rows rows, Objective objective, EngineOptions options);

    /** The rows have at least one group. */
    TreePass openTrees(BinnedRows rows);

    /** The network has no embeddings. */
    Forward forward(Network network, int rows);
}
