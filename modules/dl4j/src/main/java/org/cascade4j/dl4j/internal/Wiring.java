package org.cascade4j.dl4j.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.Output;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.DenseLayers;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.model.Scale;
import org.cascade4j.spi.model.ScaledInput;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.graph.ElementWiseVertex;
import org.deeplearning4j.nn.conf.graph.ScaleVertex;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.FeedForwardLayer;
import org.deeplearning4j.nn.conf.layers.LossLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

/** Translates a model into DL4J's layers: the scaling, each member's cascade, and the outputs. */
@SuppressWarnings("try") // A workspace scope acts by being open.
public final class Wiring {
    private static final double RATE = 1e-4;
    private static final String INPUT = "features";

    private final Draft draft;
    private final Preprocessor preprocessor;

    private Wiring(ComputationGraphConfiguration.GraphBuilder graph, Preprocessor preprocessor) {
        draft = new Draft(graph);
        this.preprocessor = preprocessor;
    }

    public static ComputationGraph standalone(Cascade fitted) {
        return wire(defaults(DataType.DOUBLE).graphBuilder().addInputs(INPUT), INPUT, fitted);
    }

    /** A copy of the base as far as one of its layers, with the model on that layer's activations. */
    public static ComputationGraph onto(ComputationGraph base, String layer, Cascade fitted) {
        ComputationGraphConfiguration original = base.getConfiguration();
        ComputationGraphConfiguration.GraphBuilder graph =
                new ComputationGraphConfiguration.GraphBuilder(original.clone(), defaults(original.getDataType()));
        Set<String> kept = new HashSet<>();
        addWithAncestors(layer, original, kept);
        original.getVertices().keySet().stream()
                .filter(name -> !kept.contains(name))
                .forEach(name -> graph.removeVertex(name, false));
        ComputationGraph joined = wire(graph, layer, fitted);
        for (Layer own : base.getLayers()) {
            String name = own.conf().getLayer().getLayerName();
            if (kept.contains(name) && own.numParams() > 0) {
                joined.getLayer(name).params().assign(own.params());
            }
        }
        return joined;
    }

    private static void addWithAncestors(String name, ComputationGraphConfiguration graph, Set<String> found) {
        if (found.add(name)) {
            graph.getVertexInputs()
                    .getOrDefault(name, List.of())
                    .forEach(input -> addWithAncestors(input, graph, found));
        }
    }

    private static NeuralNetConfiguration.Builder defaults(DataType type) {
        return new NeuralNetConfiguration.Builder()
                .dataType(type)
                .weightInit(WeightInit.ZERO)
                .updater(new Adam(RATE));
    }

    private static ComputationGraph wire(
            ComputationGraphConfiguration.GraphBuilder graph, String input, Cascade fitted) {
        Wiring wiring = new Wiring(graph, fitted.preprocessor());
        Signal inputs = wiring.scaled(input);
        List<DenseLayers> members = DenseLayers.of(fitted);
        List<Signal> ends = IntStream.range(0, members.size())
                .mapToObj(member -> wiring.cascade(
                        members.size() == 1 ? "" : "member" + (member + 1) + "_", inputs, members.get(member)))
                .toList();
        Signal all = wiring.draft.merged("members", ends);
        List<double[]> head = IntStream.range(0, fitted.preprocessor().predictions())
                .mapToObj(entry -> joinedRow(members, entry))
                .toList();
        try (MemoryWorkspace outside = Nd4j.getMemoryManager().scopeOutOfWorkspaces()) {
            return wiring.draft.build(
                    fitted.preprocessor().classes().isEmpty() ? wiring.values(all, head) : wiring.classes(all, head));
        }
    }

    private static double[] joinedRow(List<DenseLayers> members, int entry) {
        double bias = members.stream()
                .mapToDouble(member -> member.head().get(entry)[0])
                .sum();
        return DoubleStream.concat(
                        DoubleStream.of(bias),
                        members.stream()
                                .flatMapToDouble(member ->
                                        Arrays.stream(member.head().get(entry)).skip(1)))
                .toArray();
    }

    /** An input with bounds is a hard tanh, which holds its value within ±1. */
    private Signal scaled(String input) {
        int columns = preprocessor.columns();
        List<ScaledInput> own = preprocessor.inputs().subList(0, columns);
        List<ScaledInput> ramps =
                preprocessor.inputs().subList(columns, preprocessor.inputs().size());
        String scaled = draft.affine(
                "scale",
                own.get(0).bounded() ? Activation.HARDTANH : Activation.IDENTITY,
                own.stream().mapToDouble(each -> 1 / reach(each)).toArray(),
                own.stream().mapToDouble(each -> -middle(each) / reach(each)).toArray(),
                input);
        List<Signal> parts = new ArrayList<>(List.of(signal(scaled, own)));
        if (!ramps.isEmpty()) {
            List<double[]> units = ramps.stream()
                    .map(ramp -> {
                        double[] unit = new double[1 + columns];
                        unit[0] = -middle(ramp) / reach(ramp);
                        unit[1 + ramp.column()] = 1 / reach(ramp);
                        return unit;
                    })
                    .toList();
            parts.add(signal(draft.dense("bins", dense(Activation.HARDTANH), true, units, input), ramps));
        }
        return draft.merged("inputs", parts);
    }

    private static double middle(ScaledInput input) {
        return input.bounded()
                ? (input.low() + input.high()) / 2
                : input.scale().offset();
    }

    private static double reach(ScaledInput input) {
        return input.bounded() && input.high() > input.low()
                ? (input.high() - input.low()) / 2
                : input.scale().divisor();
    }

    private static Signal signal(String vertex, List<ScaledInput> inputs) {
        return new Signal(
                vertex,
                inputs.stream()
                        .map(input -> input.high() > input.low()
                                ? reach(input) / input.scale().divisor()
                                : 0)
                        .toList(),
                inputs.stream().map(input -> input.scale().apply(middle(input))).toList());
    }

    private Signal cascade(String prefix, Signal inputs, DenseLayers member) {
        Signal seen = inputs;
        for (int layer = 0; layer < member.layers().size(); layer++) {
            String name = prefix + "layer" + (layer + 1);
            List<Signal> parts = new ArrayList<>(List.of(seen));
            for (DenseLayers.Run run : member.layers().get(layer)) {
                parts.add(units(parts.size() == 1 ? name : name + "_" + parts.size(), run, seen));
            }
            seen = draft.merged(name + "_merged", parts);
        }
        return seen;
    }

    /** The sigmoid is tanh(z/2)/2, and e^-z² is ELU(-z²) + 1. */
    private Signal units(String name, DenseLayers.Run run, Signal seen) {
        int width = run.weights().size();
        return switch (run.activation()) {
            case RELU -> Signal.uniform(trainable(name, dense(Activation.RELU), run.weights(), 1, seen), width, 1, 0);
            case SIGMOID ->
                Signal.uniform(trainable(name, dense(Activation.TANH), run.weights(), 0.5, seen), width, 0.5, 0);
            case GAUSSIAN -> {
                String sums = trainable(name, dense(Activation.IDENTITY), run.weights(), 1, seen);
                String negated = draft.vertex(name + "_negated", new ScaleVertex(-1), sums);
                String squares = draft.vertex(
                        name + "_squared", new ElementWiseVertex(ElementWiseVertex.Op.Product), sums, negated);
                yield Signal.uniform(
                        draft.layer(name + "_gaussian", new ActivationLayer(Activation.ELU), squares), width, 1, 1);
            }
        };
    }

    private List<String> values(Signal all, List<double[]> head) {
        boolean sigmoid = preprocessor.output() == Output.SIGMOID;
        double gain = sigmoid ? 0.5 : 1;
        String outputs =
                trainable("scaled_output", dense(sigmoid ? Activation.TANH : Activation.IDENTITY), head, gain, all);
        String values = draft.affine(
                "unscale",
                Activation.IDENTITY,
                preprocessor.targets().stream()
                        .mapToDouble(scale -> gain * scale.divisor())
                        .toArray(),
                preprocessor.targets().stream().mapToDouble(Scale::offset).toArray(),
                outputs);
        return List.of(draft.layer(
                "output",
                new LossLayer.Builder(LossFunction.MSE)
                        .activation(Activation.IDENTITY)
                        .build(),
                values));
    }

    private List<String> classes(Signal all, List<double[]> head) {
        List<String> outputs = new ArrayList<>();
        int at = 0;
        for (int count : preprocessor.classes()) {
            OutputLayer layer = new OutputLayer.Builder(LossFunction.MCXENT)
                    .activation(Activation.SOFTMAX)
                    .build();
            outputs.add(trainable(
                    "output" + (at == 0 ? "" : outputs.size() + 1), layer, head.subList(at, at + count), 1, all));
            at += count;
        }
        return outputs;
    }

    private String trainable(String name, FeedForwardLayer layer, List<double[]> units, double gain, Signal seen) {
        return draft.dense(
                name,
                layer,
                false,
                units.stream().map(unit -> seen.fold(unit, gain)).toList(),
                seen.vertex());
    }

    private static DenseLayer dense(Activation function) {
        return new DenseLayer.Builder().activation(function).build();
    }
}
