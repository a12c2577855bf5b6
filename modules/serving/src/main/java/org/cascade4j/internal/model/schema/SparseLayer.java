package org.cascade4j.internal.model.schema;

import java.io.Serializable;
import java.util.List;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.model.sparse.SparseWeights;

/**
 * A sparse column's weights, with what an update must know of how they were fitted.
 *
 * @param rows how many they have learned from
 * @param heldOutError the share of the targets' variance that the scores left, in rows that they had not learned
 * @param targetCentres of each regression target; empty for classes
 * @param targetSpreads the same
 */
public record SparseLayer(
        SparseWeights weights, long rows, double heldOutError, List<Double> targetCentres, List<Double> targetSpreads)
        implements Serializable {
    public SparseLayer {
        targetCentres = List.copyOf(targetCentres);
        targetSpreads = List.copyOf(targetSpreads);
    }

    /** One score, which is always 0. */
    public static SparseLayer unfitted(SparseFormat format) {
        return new SparseLayer(
                new SparseWeights(format, new int[0], new float[0], new double[1]), 0, 1, List.of(), List.of());
    }
}
