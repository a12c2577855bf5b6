package org.cascade4j.spi;

import java.util.Optional;
import org.cascade4j.Engine;
import org.cascade4j.internal.model.Cascade;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Prediction on an engine, which {@code cascade4j-core} adds to a model. It is found as a service, as a program that only serves has none. */
public interface EnginePrediction {
    /** Predicts a matrix of features in float32, or returns nothing if the engine has no fast way to. */
    Optional<INDArray> predict(Cascade cascade, INDArray features, Engine engine);
}
