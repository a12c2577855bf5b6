package org.cascade4j.spi.engine;

import java.util.List;
import org.cascade4j.internal.data.RowRange;

/**
 * One copy of the rows on an engine, for passes through a whole network. The members of an ensemble share it: their rows lie
 * fold by fold, shuffled within each fold, so a batch and a member's validation rows are each a {@link RowRange}. A row's
 * numbers are the network's dense inputs and then one index for each embedding.
 */
public interface BatchRows extends AutoCloseable {
    /** Scratch space for passes, which several threads may use side by side, each with its own. */
    BatchPass newPass(int threads);

    /**
     * Starts a stage from each member's weights, which are not changed. {@code HostStage} is the definition; an engine
     * may instead keep the weights on its device.
     */
    Stage startStage(StagePlan plan, List<double[]> weights, int threads);

    @Override
    void close();
}
