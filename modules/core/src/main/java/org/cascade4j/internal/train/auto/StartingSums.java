package org.cascade4j.internal.train.auto;

import java.io.Serializable;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.train.fit.Predictions;
import org.jspecify.annotations.Nullable;

/**
 * What a booster starts from: a constant, or a model that has part of a network or some saved trees.
 *
 * @param model null for the constant
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StartingSums(double[] constant, @Nullable Cascade model) implements Serializable {
    /** [rows, outputs]. */
    double[] of(Rows features, Predictions predictions) {
        return model == null
                ? ParallelArrays.doubles(features.size() * constant.length, i -> constant[i % constant.length])
                : predictions.flatSums(model, features);
    }
}
