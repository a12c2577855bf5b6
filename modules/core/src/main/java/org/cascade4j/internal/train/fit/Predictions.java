package org.cascade4j.internal.train.fit;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.Engine;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.predict.EnginePredictor;
import org.cascade4j.internal.model.BulkPredictor;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.util.Vectors;

/** Ways to get the outputs' sums of a model in training, for some rows of features. */
public enum Predictions {
    /** In float64 and plain Java. */
    EXACT,
    /** In float32 on the cpu engine, which is several times as fast. */
    FAST;

    /** One array for each row. */
    public List<double[]> sums(Cascade model, Rows features) {
        if (this == FAST && features.size() > 0) {
            return EnginePredictor.sums(model, features, Engine.CPU);
        }
        return Arrays.asList(BulkPredictor.ofFeatures(model).sums(features));
    }

    /** [rows, outputs]. */
    public double[] flatSums(Cascade model, Rows features) {
        return Vectors.concatenate(sums(model, features));
    }
}
