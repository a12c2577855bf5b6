package org.cascade4j.dl4j.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.graph.GraphVertex;
import org.deeplearning4j.nn.conf.graph.MergeVertex;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.FeedForwardLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.misc.ElementWiseMultiplicationLayer;
import org.deeplearning4j.nn.conf.layers.misc.FrozenLayer;
import org.deeplearning4j.nn.conf.layers.misc.FrozenLayerWithBackprop;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * A graph's configuration as it is written, with the weights that its new layers are to have. A method that adds a
 * vertex returns its name, which differs from the one wanted only if that is taken.
 */
final class GraphDraft {
    /** What further training does at a layer. */
    enum Training {
        /** Its weights change. */
        TRAINED,
        /** Its weights stay, and gradients pass through it. */
        FROZEN,
        /** Its weights stay, and no gradient reaches what it reads. */
        DETACHED;

        Layer wrap(Layer layer) {
            return switch (this) {
                case TRAINED -> layer;
                case FROZEN -> new FrozenLayerWithBackprop(layer);
                case DETACHED -> new FrozenLayer(layer);
            };
        }
    }

    private final ComputationGraphConfiguration.GraphBuilder graph;
    private final DataType type;
    private final Map<String, double[][]> weights = new HashMap<>();
    private final Map<String, double[]> biases = new HashMap<>();

    GraphDraft(ComputationGraphConfiguration.GraphBuilder graph, DataType type) {
        this.graph = graph;
        this.type = type;
    }

    DataType type() {
        return type;
    }

    String vertex(String wanted, GraphVertex vertex, String... inputs) {
        String name = freeName(wanted);
        graph.addVertex(name, vertex, inputs);
        return name;
    }

    String layer(String wanted, Layer layer, String input) {
        String name = freeName(wanted);
        graph.addLayer(name, layer, input);
        return name;
    }

    private String freeName(String wanted) {
        return graph.getVertices().containsKey(wanted)
                        || graph.getNetworkInputs().contains(wanted)
                ? freeName(wanted + "_")
                : wanted;
    }

    /** The vertices side by side. */
    String merge(String wanted, List<String> parts) {
        return parts.size() == 1 ? parts.get(0) : vertex(wanted, new MergeVertex(), parts.toArray(String[]::new));
    }

    UnitVertex mergeUnits(String wanted, List<UnitVertex> parts) {
        return new UnitVertex(
                merge(wanted, parts.stream().map(UnitVertex::name).toList()),
                parts.stream().flatMap(part -> part.entries().stream()).toList());
    }

    static DenseLayer denseLayer(IActivation function) {
        return new DenseLayer.Builder().activation(function).build();
    }

    static DenseLayer denseLayer(Activation function) {
        return denseLayer(function.getActivationFunction());
    }

    /** A dense or an output layer with a row of weights for each unit, the bias first. */
    String dense(String wanted, FeedForwardLayer layer, Training training, List<double[]> units, String input) {
        double[][] matrix = new double[units.get(0).length - 1][];
        Arrays.setAll(
                matrix,
                from -> units.stream().mapToDouble(unit -> unit[1 + from]).toArray());
        String name = weighted(wanted, layer, training, matrix, input);
        biases.put(name, units.stream().mapToDouble(unit -> unit[0]).toArray());
        return name;
    }

    /** A layer whose weights are [inputs, outputs], as an embedding's vectors are. */
    String weighted(String wanted, FeedForwardLayer layer, Training training, double[][] matrix, String input) {
        layer.setNIn(matrix.length);
        layer.setNOut(matrix[0].length);
        String name = layer(wanted, training.wrap(layer), input);
        weights.put(name, matrix);
        return name;
    }

    /** A layer that takes each value times its factor plus its constant through the function. */
    String affine(
            String wanted, Activation function, Training training, double[] factors, double[] constants, String input) {
        Layer layer = new ElementWiseMultiplicationLayer.Builder()
                .nIn(factors.length)
                .nOut(factors.length)
                .activation(function)
                .build();
        String name = layer(wanted, training.wrap(layer), input);
        weights.put(name, new double[][] {factors});
        biases.put(name, constants);
        return name;
    }

    /** A row of weights for a unit that is one of the inputs times a factor, plus a constant. */
    static double[] unitOfOneInput(int inputs, int input, double factor, double constant) {
        double[] unit = new double[1 + inputs];
        unit[0] = constant;
        unit[1 + input] = factor;
        return unit;
    }

    ComputationGraph build(List<String> outputs) {
        ComputationGraph built = new ComputationGraph(
                graph.setOutputs(outputs.toArray(String[]::new)).build());
        built.init();
        weights.forEach((name, matrix) -> assign(built.getLayer(name).getParam("W"), Nd4j.createFromArray(matrix)));
        biases.forEach((name, bias) -> assign(built.getLayer(name).getParam("b"), Nd4j.createFromArray(bias)));
        return built;
    }

    private static void assign(INDArray parameter, INDArray values) {
        try (values) {
            parameter.assign(values.reshape(parameter.shape()));
        }
    }
}
