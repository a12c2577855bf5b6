package org.cascade4j.tabular.internal.score;

import java.util.List;
import org.cascade4j.internal.model.Cascade;

/**
 * A seeded sample of the rows that a model was measured on, in their order. The arrays must not be changed.
 *
 * @param inputs one number for each column that the model reads
 * @param targets values, or class indices with -1 for a class that the model does not know
 * @param predictions a value for each target, or a probability for each class of each target
 * @param models for each row, the one that predicted it
 * @param outOfFold whether each row was predicted by the part of the ensemble that did not train on it
 */
@SuppressWarnings("ArrayRecordComponent") // Matrices that are only read, and never compared.
public record ScoredRows(
        double[][] inputs,
        double[][] targets,
        double[] weights,
        double[][] predictions,
        List<Cascade> models,
        boolean outOfFold) {
    public int size() {
        return weights.length;
    }
}
