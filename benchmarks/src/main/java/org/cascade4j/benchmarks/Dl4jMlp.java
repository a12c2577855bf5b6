package org.cascade4j.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

/** A DL4J network made like scikit-learn's default: 100 ReLU units, Adam, and 200 epochs of batches of 200. */
final class Dl4jMlp {
    private static final int UNITS = 100;
    private static final int BATCH = 200;
    private static final int EPOCHS = 200;

    private Dl4jMlp() {}

    static Score run(Matrices data, long seed, double limitSeconds) {
        DataSet train =
                new DataSet(floats(data.train().get(0)), floats(data.train().get(1)));
        MultiLayerNetwork network = new MultiLayerNetwork(new NeuralNetConfiguration.Builder()
                .seed(seed)
                .updater(new Adam())
                .weightInit(WeightInit.XAVIER)
                .list()
                .layer(new DenseLayer.Builder()
                        .nIn(train.numInputs())
                        .nOut(UNITS)
                        .activation(Activation.RELU)
                        .build())
                .layer(new OutputLayer.Builder(data.classes() ? LossFunction.MCXENT : LossFunction.MSE)
                        .nIn(UNITS)
                        .nOut(train.numOutcomes())
                        .activation(data.classes() ? Activation.SOFTMAX : Activation.IDENTITY)
                        .build())
                .build());
        network.init();
        long start = System.nanoTime();
        train.shuffle(seed);
        List<DataSet> batches = new ArrayList<>(train.batchBy(BATCH));
        Random order = new Random(seed);
        for (int epoch = 0; epoch < EPOCHS && System.nanoTime() - start < limitSeconds * 1e9; epoch++) {
            Collections.shuffle(batches, order);
            batches.forEach(network::fit);
        }
        double seconds = (System.nanoTime() - start) * 1e-9;
        return data.score(List.of(network.output(floats(data.test().get(0))).toDoubleMatrix()), seconds, (double)
                network.numParams());
    }

    static INDArray floats(double[][] rows) {
        return Nd4j.createFromArray(rows).castTo(DataType.FLOAT);
    }
}
