package org.cascade4j.spark;

import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.cascade4j.tabular.Task;

/** A Spark ML estimator that grows a network to predict a value. */
public final class Cascade4jRegressor extends Cascade4jEstimator<Cascade4jRegressor> {
    private static final long serialVersionUID = 1;

    /** One with the default settings. */
    public Cascade4jRegressor() {
        this(Identifiable.randomUID("cascade4j"));
    }

    /** One with this ID, as Spark makes a copy. */
    public Cascade4jRegressor(String uid) {
        super(uid, Task.REGRESSION);
    }

    @Override
    Cascade4jRegressor self() {
        return this;
    }

    /** Returns the reader of what {@link #write} saved. */
    public static MLReader<Cascade4jRegressor> read() {
        return new DefaultParamsReader<>();
    }
}
