package org.cascade4j;

import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingSummary;
import org.cascade4j.spi.EnginePrediction;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;

/** A grown network with its scaling. It is immutable, holds no native memory, and serves any number of threads. */
public final class Model {
    private final TrainedModel trained;
    private final Cascade cascade;
    private final TrainingSummary summary;
    private final int inputs;

    /** A view of this model that takes its features. Users get theirs from a trainer or a file. */
    @Spi
    public Model(TrainedModel trained) {
        this.trained = trained;
        cascade = trained.cascade();
        summary = trained.summary();
        inputs = cascade.features();
    }

    /** Returns the model that this is a view of. */
    @Spi
    public TrainedModel trained() {
        return trained;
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
        return ServiceLoader.load(EnginePrediction.class, Model.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "the engines need cascade4j-core, with its META-INF/services if the jars are shaded"))
                .predict(cascade, features, engine)
                .orElseGet(() -> Tensors.of(predict(Tensors.matrix(features, "features")), DataType.FLOAT));
    }

    /**
     * Returns one row's class probabilities or values, without using ND4J.
     *
     * @throws InvalidInputException if the length does not fit or a value is not finite
     */
    public double[] predict(double[] features) {
        check(features);
        return cascade.predict(features);
    }

    /**
     * Returns each row's class probabilities or values, without using ND4J. It is several times faster than a row at a time.
     *
     * @throws InvalidInputException if a row's length does not fit or a value is not finite
     */
    public double[][] predict(double[][] rows) {
        Arrays.stream(rows).forEach(this::check);
        return cascade.predict(rows);
    }

    private void checkWidth(int width) {
        if (width != inputs) {
            throw new InvalidInputException("the model takes " + inputs + " inputs, not " + width);
        }
    }

    private void check(double[] features) {
        checkWidth(features.length);
        for (double feature : features) {
            if (!Double.isFinite(feature)) {
                throw new InvalidInputException("a feature is not finite");
            }
        }
    }

    /**
     * Returns each row's most probable class.
     *
     * @throws InvalidInputException as {@link #predict(INDArray)} does
     * @throws IllegalStateException unless the model has one target, of classes
     */
    public int[] classify(INDArray features) {
        if (cascade.classes().size() != 1) {
            throw new IllegalStateException("classify needs a model of one class target; use predict");
        }
        return Arrays.stream(predict(Tensors.matrix(features, "features")))
                .mapToInt(probabilities -> IntStream.range(0, probabilities.length)
                        .reduce(0, (best, index) -> probabilities[index] > probabilities[best] ? index : best))
                .toArray();
    }

    /** Returns the number of features in a row. */
    public int inputs() {
        return inputs;
    }

    /** Returns the number of networks that are averaged. The sizes below are those of each. */
    public int members() {
        return cascade.members();
    }

    /** Returns the number of hidden units. */
    public int hiddenUnits() {
        return layerSizes().stream().mapToInt(Integer::intValue).sum();
    }

    /** Returns the number of hidden layers. */
    public int layers() {
        return layerSizes().size();
    }

    /** Returns the number of units in each hidden layer, shallowest first. */
    public List<Integer> layerSizes() {
        return cascade.layerSizes();
    }

    /** Returns the number of boosted trees, whose sum is added to the members' mean. */
    public int ruleTrees() {
        return cascade.ruleTrees();
    }

    /** Returns the number of weights, biases and embeddings included. */
    public int connections() {
        return cascade.connections();
    }

    /** Returns the passes over the training rows in the whole run, which may have grown past this size. */
    public long epochs() {
        return summary.epochs();
    }

    /** Returns the multiplications by a weight, forward or backward, in the whole run. */
    public long connectionCrossings() {
        return summary.connectionCrossings();
    }

    /** Returns every size that was trained, from no hidden unit up. */
    public List<GrowthStep> history() {
        return summary.history();
    }

    /** Returns the loss at every check of the run; empty for a model stored in format version 1. */
    public List<LossStep> learningCurve() {
        return summary.learningCurve();
    }

    /** Returns where the model came from. */
    public Provenance provenance() {
        return summary.provenance();
    }

    /** Returns why growth ended. */
    public StopReason stopReason() {
        return summary.stopReason();
    }

    /** Returns the settings that shaped the weights, with those that the data decided filled in. */
    public Settings settings() {
        return summary.settings();
    }

    @Override
    public String toString() {
        return "Model[" + inputs() + " inputs, " + hiddenUnits() + " hidden units in " + layers() + " layers]";
    }
}
