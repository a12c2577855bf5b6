package org.cascade4j;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.fit.EnginePredictor;
import org.cascade4j.internal.fit.Fitted;
import org.cascade4j.internal.fit.ModelBridge;
import org.cascade4j.spi.engine.Forward;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.network.Vectors;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;

/** A grown network with its scaling. It is immutable, holds no native memory, and serves any number of threads. */
public final class Model {
    static {
        ModelBridge.connect(Model::new, model -> model.fitted);
    }

    private final Fitted fitted;

    private final int inputs;

    Model(Fitted fitted) {
        inputs = fitted.preprocessor().columns();
        this.fitted = fitted;
    }

    /**
     * Returns class probabilities, [rows, classes], or values in the targets' units, [rows, targets]. They are computed in
     * float64, and returned as float64 if the features are, and otherwise as float32. The result is in no workspace,
     * and closing it frees it at once.
     *
     * @param features [rows, inputs]
     * @throws InvalidInputException if the shape does not fit or a value is not finite
     */
    public INDArray predict(INDArray features) {
        double[][] rows = Tensors.matrix(features, "features");
        return Tensors.of(predict(rows), features.dataType() == DataType.DOUBLE ? DataType.DOUBLE : DataType.FLOAT);
    }

    /**
     * As {@link #predict(INDArray)}, but computed in float32 by an engine, which for thousands of rows is several times
     * faster. The result is float32, and agrees with the exact one to that type's rounding.
     *
     * @throws InvalidInputException also if the engine cannot run
     */
    public INDArray predict(INDArray features, Engine engine) {
        Tensors.requireMatrix(features, "features");
        checkWidth(features.columns());
        Engine chosen = Engines.choose(
                engine,
                Workload.of(features.rows(), fitted.topology(), Precision.FLOAT32)
                        .once(),
                why -> {});
        if (chosen == Engine.ND4J) {
            return Tensors.of(predict(Tensors.matrix(features, "features")), DataType.FLOAT);
        }
        INDArray predictions = Tensors.empty(
                DataType.FLOAT, features.rows(), fitted.preprocessor().predictions());
        try (Forward forward = Engines.forward(chosen, fitted.network(), features.rows())) {
            Tensors.withFloats(
                    features,
                    columns -> new EnginePredictor(forward, fitted.preprocessor())
                            .predict(columns, Tensors.floats(predictions)));
            return predictions;
        } catch (RuntimeException failure) {
            predictions.close();
            throw failure;
        }
    }

    /**
     * Returns one row's class probabilities or values, without using ND4J.
     *
     * @throws InvalidInputException if the length does not fit or a value is not finite
     */
    public double[] predict(double[] features) {
        check(features);
        return fitted.predict(features);
    }

    /**
     * Returns each row's class probabilities or values, without using ND4J. It is several times faster than a row at a time.
     *
     * @throws InvalidInputException if a row's length does not fit or a value is not finite
     */
    public double[][] predict(double[][] rows) {
        double[][] predictions = new double[rows.length][];
        fitted.predictor(rows.length)
                .predict(
                        rows.length,
                        (into, row) -> {
                            check(rows[row]);
                            System.arraycopy(rows[row], 0, into, 0, inputs);
                        },
                        (row, prediction) -> predictions[row] = prediction);
        return predictions;
    }

    private void checkWidth(int width) {
        if (width != inputs) {
            throw new InvalidInputException("the model takes " + inputs + " inputs, not " + width);
        }
    }

    private void check(double[] features) {
        checkWidth(features.length);
        if (!Vectors.allFinite(features)) {
            throw new InvalidInputException("a feature is not finite");
        }
    }

    /**
     * Returns each row's most probable class.
     *
     * @throws InvalidInputException as {@link #predict(INDArray)} does
     * @throws IllegalStateException unless the model has one target, of classes
     */
    public int[] classify(INDArray features) {
        if (fitted.preprocessor().classes().size() != 1) {
            throw new IllegalStateException("classify needs a model of one class target; use predict");
        }
        return Arrays.stream(predict(Tensors.matrix(features, "features")))
                .mapToInt(probabilities -> Vectors.argMax(probabilities, 0, probabilities.length))
                .toArray();
    }

    /** Returns the number of features in a row. */
    public int inputs() {
        return inputs;
    }

    /** Returns the number of networks that are averaged. The sizes below are those of each. */
    public int members() {
        return fitted.network().members();
    }

    /** Returns the number of hidden units. */
    public int hiddenUnits() {
        return fitted.network().topology().hidden();
    }

    /** Returns the number of hidden layers. */
    public int layers() {
        return fitted.network().topology().layers().size();
    }

    /** Returns the number of weights, biases included. */
    public int connections() {
        return fitted.network().topology().connections();
    }

    /** Returns the passes over the training rows in the whole run, which may have grown past this size. */
    public long epochs() {
        return fitted.epochs();
    }

    /** Returns the multiplications by a weight, forward or backward, in the whole run. */
    public long connectionCrossings() {
        return fitted.connectionCrossings();
    }

    /** Returns every size that was trained, from no hidden unit up. */
    public List<GrowthStep> history() {
        return fitted.history();
    }

    /** Returns why growth ended. */
    public StopReason stopReason() {
        return fitted.stopReason();
    }

    /** Returns the settings that shaped the weights, with those that the data decided filled in. */
    public Settings settings() {
        return fitted.settings();
    }

    @Override
    public String toString() {
        return "Model[" + inputs() + " inputs, " + hiddenUnits() + " hidden units in " + layers() + " layers]";
    }
}
