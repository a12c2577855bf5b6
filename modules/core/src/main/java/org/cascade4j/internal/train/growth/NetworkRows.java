package org.cascade4j.internal.train.growth;

import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.jspecify.annotations.Nullable;

/**
 * The training or the validation rows, as Casper knows them.
 *
 * @param rows how many the pass's engine holds
 */
public record NetworkRows(BatchPass pass, int rows, double weight, int outputs) implements MeasuredRows {
    /** Takes all the rows through the network. Without a gradient, it only measures. */
    ErrorSums run(Topology topology, double[] weights, double @Nullable [] gradient) {
        return pass.run(topology, weights, gradient, new RowRange(0, rows), Dropout.NONE);
    }
}
