package org.cascade4j.export.internal.onnx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import onnx.Onnx.TensorProto.DataType;
import org.cascade4j.Activation;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.DenseLayers;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;

/** A cascade as ONNX nodes, from its features to the sums behind each entry of a prediction. */
final class OnnxNetwork {
    private final OnnxGraph graph;
    private final Cascade cascade;
    private final String features;

    private OnnxNetwork(OnnxGraph graph, Cascade cascade, String features) {
        this.graph = graph;
        this.cascade = cascade;
        this.features = features;
    }

    /** Each class's logit, or each value before its output function and scale. */
    static String sums(OnnxGraph graph, Cascade cascade, String features) {
        OnnxNetwork network = new OnnxNetwork(graph, cascade, features);
        List<String> dense = cascade.preprocessor().inputs().isEmpty() ? List.of() : List.of(network.scaledInputs());
        List<String> indices =
                cascade.preprocessor().indices().stream().map(network::index).toList();
        String sums = DenseLayers.of(cascade).stream()
                .map(member -> network.member(member, dense, indices))
                .reduce((first, second) -> graph.op("Add", first, second))
                .orElseThrow();
        return cascade.trees().isEmpty() ? sums : graph.op("Add", sums, network.ruleSums());
    }

    private String scaledInputs() {
        List<ScaledInput> inputs = cascade.preprocessor().inputs();
        String values = graph.columns(features, inputs.stream().mapToInt(ScaledInput::feature));
        if (inputs.stream().anyMatch(ScaledInput::bounded)) {
            values = graph.op("Min", graph.op("Max", values, perInput(ScaledInput::low)), perInput(ScaledInput::high));
        }
        return graph.op(
                "Div",
                graph.op("Sub", values, perInput(input -> input.scale().offset())),
                perInput(input -> input.scale().divisor()));
    }

    private String perInput(ToDoubleFunction<ScaledInput> value) {
        return graph.constant(
                cascade.preprocessor().inputs().stream().mapToDouble(value).toArray());
    }

    private String index(EmbeddingIndex index) {
        String value = graph.columns(features, IntStream.of(index.feature()));
        if (index instanceof EmbeddingIndex.Bins bins && bins.edges().length > 0) {
            return countBelow(bins.edges(), value);
        }
        String held = graph.op("Min", graph.op("Max", value, graph.constant(0)), graph.constant(index.size() - 1));
        return graph.cast(held, DataType.INT64);
    }

    /** A binary search, unrolled. Edge k is at position k + 1 of a table that is padded with infinities. */
    private String countBelow(double[] edges, String value) {
        int firstStep = Integer.highestOneBit(edges.length);
        double[] padded = new double[2 * firstStep];
        Arrays.fill(padded, Double.POSITIVE_INFINITY);
        System.arraycopy(edges, 0, padded, 1, edges.length);
        String table = graph.constant(padded);
        String count = graph.integers(IntStream.of(0));
        for (int step = firstStep; step > 0; step /= 2) {
            String more = graph.op("Add", count, graph.integers(IntStream.of(step)));
            count = graph.op("Where", graph.op("Greater", value, graph.op("Gather", table, more)), more, count);
        }
        return count;
    }

    private String member(DenseLayers member, List<String> dense, List<String> indices) {
        List<String> inputs = new ArrayList<>(dense);
        for (int i = 0; i < indices.size(); i++) {
            inputs.add(graph.rowsAt(graph.table(member.embeddings().get(i)), indices.get(i)));
        }
        String seen = graph.concat(inputs);
        for (List<DenseLayers.Run> layer : member.layers()) {
            List<String> parts = new ArrayList<>(List.of(seen));
            for (DenseLayers.Run run : layer) {
                parts.add(activate(graph, graph.dense(seen, run.weights()), run.activation()));
            }
            seen = graph.concat(parts);
        }
        return graph.dense(seen, member.head());
    }

    /** ONNX Runtime 1.17 fuses a Relu, a Sigmoid or a Tanh with the Gemm before it, and then lacks the float64 kernel. */
    static String activate(OnnxGraph graph, String sums, Activation activation) {
        return switch (activation) {
            case SIGMOID -> {
                String one = graph.constant(1);
                String denominator = graph.op("Add", graph.op("Exp", graph.op("Neg", sums)), one);
                yield graph.op("Sub", graph.op("Div", one, denominator), graph.constant(0.5));
            }
            case GAUSSIAN -> graph.op("Exp", graph.op("Neg", graph.op("Mul", sums, sums)));
            case RELU -> graph.op("Max", sums, graph.constant(0));
            case TANH -> {
                String two = graph.constant(2);
                yield graph.op("Mul", activate(graph, graph.op("Mul", sums, two), Activation.SIGMOID), two);
            }
        };
    }

    /** The trees have a weight for each output, and two classes may share one. */
    private String ruleSums() {
        TargetCoding targets = cascade.targets();
        String byOutput = OnnxTrees.sums(graph, cascade.trees(), features);
        if (targets.classes().isEmpty()) {
            return byOutput;
        }
        int[] sources = targets.sources();
        return graph.op(
                "Mul",
                graph.columns(byOutput, Arrays.stream(sources).map(output -> Math.max(output, 0))),
                graph.constant(Arrays.stream(sources)
                        .mapToDouble(output -> output == TargetCoding.NO_OUTPUT ? 0 : targets.logitFactor())
                        .toArray()));
    }
}
