package org.cascade4j.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Model;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Trainer;
import org.cascade4j.dl4j.internal.GraphTranslator;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TargetCoding.Link;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingSummary;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.misc.ElementWiseMultiplicationLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.weights.WeightInit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.factory.Nd4j;

/** Graphs of models with embeddings, boosted trees and log links, which are put together here with random weights. */
class LookupsTest {
    private static final int FEATURES = 5;
    private static final int LEVEL = 3;
    private static final int EXPOSURE = 4;
    private static final List<Scale> SCALES = List.of(new Scale(0.2, 0.5), new Scale(3, 2));
    private static final TrainingSummary SUMMARY = new Trainer(
                    Settings.defaults().with(Setting.MAX_UNITS, 0))
            .fit(DataSets.regression(GraphsTest.rings(30, 1)))
            .trained()
            .summary();

    private final SplittableRandom random = new SplittableRandom(1);

    /** Small, ordinary and huge numbers, an index that may lie outside its table, and an exposure; all exact in float32. */
    private final double[][] rows = Stream.generate(() -> new double[] {
                (float) (1e-6 * random.nextGaussian()),
                random.nextInt(-3, 4) / 2.0,
                (float) (1.7e9 + 1e6 * random.nextGaussian()),
                random.nextInt(-1, 12),
                (float) random.nextDouble(0.1, 3)
            })
            .limit(64)
            .toArray(double[][]::new);

    static Stream<Arguments> models() {
        return Stream.of(
                Arguments.of(new TargetCoding(List.of(), List.of(2), Output.LOGISTIC), 2500),
                Arguments.of(new TargetCoding(List.of(), List.of(3), Output.LINEAR), 1),
                Arguments.of(new TargetCoding(SCALES.subList(0, 1), List.of(), Output.SIGMOID), 20),
                Arguments.of(new TargetCoding(SCALES, List.of(), Output.LINEAR, Link.LOG_MEAN, EXPOSURE), 20),
                Arguments.of(new TargetCoding(SCALES, List.of(), Output.LINEAR, Link.LOG, List.of(1.0, 0.25), -1), 0));
    }

    /** A value that a row has, or the float64 just below it. A value of zero is its own threshold. */
    private double threshold(int feature) {
        double value = rows[random.nextInt(rows.length)][feature];
        return value == 0 || random.nextBoolean() ? value : Math.nextDown(value);
    }

    private ObliviousTree tree(int depth, int outputs) {
        int[] tested = random.ints(depth, 0, FEATURES).toArray();
        float[] leaves = new float[outputs << depth];
        IntStream.range(0, leaves.length).forEach(leaf -> leaves[leaf] = random.nextFloat(-0.05f, 0.05f));
        return new ObliviousTree(
                tested, Arrays.stream(tested).mapToDouble(this::threshold).toArray(), leaves);
    }

    private Model model(TargetCoding targets, int trees) {
        double[] edges = Stream.generate(() -> threshold(2))
                .limit(20)
                .mapToDouble(edge -> edge)
                .sorted()
                .distinct()
                .toArray();
        Preprocessor preprocessor = new Preprocessor(
                FEATURES,
                IntStream.range(0, FEATURES)
                        .<FeatureEncoder>mapToObj(column -> new FeatureEncoder.Imputed(column, 0))
                        .toList(),
                List.of(
                        new ScaledInput(1, -1, 1.2, new Scale(0.1, 2)),
                        ScaledInput.unbounded(0, new Scale(0, 1e-6)),
                        new ScaledInput(1, 0, 0.7, new Scale(0.3, 1))),
                List.of(new EmbeddingIndex.Level(LEVEL, 10), new EmbeddingIndex.Bins(2, edges)),
                targets);
        Topology topology = new Topology(
                3 + 3 + 1,
                List.of(2, 1),
                List.of(Activation.RELU, Activation.GAUSSIAN, Activation.SIGMOID),
                targets.outputs(),
                List.of(new Embedding(10, 3), new Embedding(edges.length + 1, 1)));
        double[] weights = random.doubles(2L * topology.parameters(), -0.5, 0.5).toArray();
        List<ObliviousTree> rules = IntStream.range(0, trees)
                .mapToObj(index -> tree(6 - index % 7, targets.outputs()))
                .toList();
        return new Model(new TrainedModel(
                new Cascade(preprocessor, new Network(topology, targets.output(), weights), rules), SUMMARY));
    }

    private void assertPredictsAs(Model model, ComputationGraph graph, double tolerance) {
        DataType type = graph.params().dataType();
        double[][] expected = model.predict(rows);
        double[][] batch =
                graph.outputSingle(Nd4j.createFromArray(rows).castTo(type)).toDoubleMatrix();
        for (int row = 0; row < rows.length; row++) {
            double size = Arrays.stream(expected[row]).reduce(1, Math::max);
            assertThat(batch[row]).containsExactly(expected[row], within(size * tolerance));
        }
        INDArray alone = graph.outputSingle(
                Nd4j.createFromArray(new double[][] {rows[0]}).castTo(type));
        assertThat(alone.toDoubleVector()).containsExactly(batch[0], within(100 * tolerance));
    }

    /** Each row's label is the next row's prediction, so there is something to learn. */
    private DataSet shifted(Model model, DataType type) {
        double[][] labels = new double[rows.length][];
        Arrays.setAll(labels, row -> model.predict(rows[(row + 1) % rows.length]));
        return new DataSet(
                Nd4j.createFromArray(rows).castTo(type),
                Nd4j.createFromArray(labels).castTo(type));
    }

    @ParameterizedTest
    @MethodSource("models")
    void aRestoredGraphAgreesEvenAtTheThresholdsAndTrainsOn(TargetCoding targets, int trees) throws IOException {
        Model model = model(targets, trees);
        ComputationGraph graph = GraphsTest.reloaded(Graphs.of(model));
        assertThat(graph.numParams()).isLessThan(500_000);
        assertPredictsAs(model, graph, 1e-11);

        DataSet data = shifted(model, DataType.DOUBLE);
        INDArray vectors = graph.getLayer("member2_embedding2").params().dup();
        INDArray edges = graph.getLayer("index2_tests").params().dup();
        double before = graph.score(data);
        IntStream.range(0, 3).forEach(step -> graph.fit(data));
        assertThat(graph.score(data)).isLessThan(before);
        assertThat(graph.getLayer("member2_embedding2").params()).isNotEqualTo(vectors);
        assertThat(graph.getLayer("index2_tests").params()).isEqualTo(edges);
    }

    /** A base whose one layer starts as the identity. */
    private static ComputationGraph base(DataType type) {
        ComputationGraph base = new ComputationGraph(new NeuralNetConfiguration.Builder()
                .dataType(type)
                .graphBuilder()
                .addInputs("in")
                .addLayer(
                        "base",
                        new ElementWiseMultiplicationLayer.Builder()
                                .nIn(FEATURES)
                                .nOut(FEATURES)
                                .weightInit(WeightInit.ONES)
                                .activation(org.nd4j.linalg.activations.Activation.IDENTITY)
                                .build(),
                        "in")
                .setOutputs("base")
                .build());
        base.init();
        return base;
    }

    @Test
    void aFloat32HeadMakesTheSameTestsAndLetsItsBaseTrain() throws IOException {
        Model model = model(new TargetCoding(SCALES, List.of(), Output.LINEAR, Link.LOG_MEAN, EXPOSURE), 20);
        ComputationGraph base = base(DataType.FLOAT);
        ComputationGraph joined = GraphsTest.reloaded(GraphTranslator.onto(base, "base", model));
        assertPredictsAs(model, joined, 2e-5);
        joined.fit(shifted(model, DataType.FLOAT));
        assertThat(joined.getLayer("base").params()).isNotEqualTo(base.params());
        assertThat(joined.params().isNaN().any()).isFalse();
        assertThatThrownBy(() -> GraphTranslator.onto(base(DataType.FLOAT16), "base", model))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("float32");
    }
}
