package org.cascade4j.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Trainer;
import org.cascade4j.tabular.Task;
import org.deeplearning4j.datasets.iterator.utilty.ListDataSetIterator;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.util.ModelSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.nd4j.evaluation.classification.Evaluation;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;
import org.nd4j.linalg.dataset.api.preprocessor.NormalizerStandardize;
import org.nd4j.linalg.factory.Nd4j;

class GraphsTest {
    private static final Settings QUICK =
            Settings.defaults().with(Setting.UNIT_PATIENCE, 0).with(Setting.MAX_EPOCHS, 30);

    /** Three rings, in columns far from zero. */
    static DataSet rings(int rows, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] x = new double[rows][];
        double[][] y = new double[rows][3];
        for (int row = 0; row < rows; row++) {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            x[row] = new double[] {100 + 10 * a, b / 100, random.nextInt(2)};
            y[row][Math.min(2, (int) (1.2 * Math.hypot(a, b)))] = 1;
        }
        return new DataSet(Nd4j.createFromArray(x), Nd4j.createFromArray(y));
    }

    static ComputationGraph reloaded(ComputationGraph graph) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ModelSerializer.writeModel(graph, bytes, true);
        return ModelSerializer.restoreComputationGraph(new ByteArrayInputStream(bytes.toByteArray()));
    }

    private static double distance(INDArray a, INDArray b) {
        return a.castTo(DataType.DOUBLE)
                .sub(b.castTo(DataType.DOUBLE))
                .amaxNumber()
                .doubleValue();
    }

    @ParameterizedTest
    @CsvSource({
        "true, auto, 32, auto, sigmoid",
        "false, auto, 16, auto, sigmoid",
        "true, sdcc, 6, sigmoid, 'sigmoid,gaussian,relu'",
        "false, cascade2, 4, sigmoid, 'gaussian,relu'",
        "false, casper, 2, linear, tanh",
        "true, casper, 3, linear, sigmoid",
        "true, cascor, 0, logistic, sigmoid"
    })
    void aGraphPredictsTheSameAfterSavingAndTrainsOn(
            boolean classes, String algorithm, int units, String output, String activations) throws IOException {
        DataSet train = rings(400, 1);
        Settings settings = QUICK.with("algorithm", algorithm)
                .with(Setting.MAX_UNITS, units)
                .with("output", output)
                .with(Setting.RULE_TREES, 1)
                .with(Setting.STAGE_STEPS, 80)
                .with("activations", activations);
        Model model = new Trainer(settings).fit(classes ? DataSets.classification(train) : DataSets.regression(train));
        ComputationGraph graph = reloaded(Graphs.of(model));
        INDArray unseen = rings(200, 2).getFeatures();
        unseen.putScalar(0, 0, 1e4);
        assertThat(model.hiddenUnits() > 0).isEqualTo(units > 0);
        assertThat(distance(graph.outputSingle(unseen), model.predict(unseen))).isLessThan(1e-9);

        INDArray scaling = graph.getLayer("scale").params().dup();
        double before = graph.score(train);
        IntStream.range(0, 10).forEach(step -> graph.fit(train));
        assertThat(graph.score(train)).isLessThan(before);
        assertThat(graph.getLayer("scale").params()).isEqualTo(scaling);
    }

    @Test
    void dl4jScoresTheGraphAsTheModelScores() {
        Model model = new Trainer(QUICK.with(Setting.ALGORITHM, Algorithm.SDCC).with(Setting.MAX_UNITS, 5))
                .fit(DataSets.classification(rings(400, 1)));
        DataSet test = rings(300, 2);
        Evaluation expected = new Evaluation();
        expected.eval(test.getLabels(), model.predict(test.getFeatures()));
        ComputationGraph graph = Graphs.of(model);
        Evaluation actual = graph.evaluate(new ListDataSetIterator<>(test.asList(), 64));
        assertThat(actual.confusionMatrix()).isEqualTo(expected.confusionMatrix());
        assertThat(graph.getConfiguration().getVertices().keySet())
                .filteredOn(name -> name.matches("layer\\d+"))
                .hasSize(model.layers());
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT", "DOUBLE"})
    void aHeadGrowsOnALayerOfAnotherNetwork(DataType type) throws IOException {
        DataSet train = rings(500, 1);
        NormalizerStandardize normaliser = new NormalizerStandardize();
        normaliser.fit(train);
        normaliser.transform(train);
        ComputationGraph base = new ComputationGraph(new NeuralNetConfiguration.Builder()
                .seed(1)
                .dataType(type)
                .graphBuilder()
                .addInputs("in")
                .addLayer(
                        "scale",
                        new DenseLayer.Builder()
                                .nOut(8)
                                .activation(Activation.TANH)
                                .build(),
                        "in")
                .addLayer(
                        "output",
                        new OutputLayer.Builder()
                                .nOut(2)
                                .activation(Activation.SOFTMAX)
                                .build(),
                        "scale")
                .setInputTypes(org.deeplearning4j.nn.conf.inputs.InputType.feedForward(3))
                .setOutputs("output")
                .build());
        base.init();
        INDArray untouched = base.params().dup();
        DataSetIterator batches = new ListDataSetIterator<>(train.asList(), 128);
        Trainer trainer = new Trainer(Settings.defaults().with(Setting.MAX_UNITS, 32));
        ComputationGraph joined = reloaded(Graphs.growHead(base, "scale", batches, Task.CLASSIFICATION, trainer));

        INDArray features = base.feedForward(train.getFeatures(), false).get("scale");
        assertThat(distance(joined.feedForward(train.getFeatures(), false).get("scale"), features))
                .isZero();
        assertThat(joined.params().dataType()).isEqualTo(type);
        assertThat(joined.<Evaluation>evaluate(batches).accuracy()).isGreaterThan(0.85);
        joined.fit(train);
        assertThat(joined.getLayer("scale").params())
                .isNotEqualTo(base.getLayer("scale").params());
        assertThat(base.params()).isEqualTo(untouched);
        assertThatThrownBy(() -> Graphs.growHead(base, "scael", batches, Task.CLASSIFICATION, trainer))
                .hasMessageContaining("did you mean 'scale'");
    }
}
