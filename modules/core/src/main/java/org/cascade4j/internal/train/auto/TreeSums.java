package org.cascade4j.internal.train.auto;

import java.io.Serializable;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.train.fit.Predictions;

/**
 * A constant plus some boosted trees.
 *
 * @param model has the trees, and a network that gives the constant
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record TreeSums(double[] constant, Cascade model) implements Serializable {

    /** [rows, outputs]. */
    double[] of(Rows features) {
        return model.trees().isEmpty()
                ? ParallelArrays.doubles(features.size() * constant.length, i -> constant[i % constant.length])
                : Predictions.EXACT.flatSums(model, features);
    }
}
