package org.cascade4j.spark;

import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.cascade4j.tabular.Task;

/** A Spark ML estimator that grows a network to predict classes, which may be numbers, text or booleans. */
public final class Cascade4jClassifier extends Cascade4jEstimator<Cascade4jClassifier> {
    private static final long serialVersionUID = 1;

    /** One with the default settings. */
    public Cascade4jClassifier() {
        this(Identifiable.randomUID("cascade4j"));
    }

    /** One with this ID, as Spark makes a copy. */
    public Cascade4jClassifier(String uid) {
        super(uid, Task.CLASSIFICATION);
    }

    @Override
    Cascade4jClassifier self() {
        return this;
    }

    /** Returns the reader of what {@link #write} saved. */
    public static MLReader<Cascade4jClassifier> read() {
        return new DefaultParamsReader<>();
    }
}
