package org.cascade4j.dl4j.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.Loss;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.dl4j.internal.GraphDraft.Training;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.DenseLayers;
import org.cascade4j.internal.model.EmbeddingIndex;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.graph.ElementWiseVertex;
import org.deeplearning4j.nn.conf.graph.ScaleVertex;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;

/** Translates a model into DL4J's stock layers: the inputs, each member's cascade, the boosted trees and the outputs. */
@SuppressWarnings("try") // A workspace scope acts by being open.
public final class GraphTranslator {
    private static final double LEARNING_RATE = 1e-4;
    private static final String INPUT = "features";

    private final GraphDraft draft;
    private final Cascade cascade;
    private final String features;
    private final Loss loss;

    private GraphTranslator(GraphDraft draft, Model model, String features) {
        this.draft = draft;
        this.features = features;
        cascade = model.trained().cascade();
        loss = model.settings().find(Setting.LOSS).orElse(Loss.SQUARED);
    }

    /** A float64 graph from the model's features. */
    public static ComputationGraph standalone(Model model) {
        GraphDraft draft =
                new GraphDraft(defaults(DataType.DOUBLE).graphBuilder().addInputs(INPUT), DataType.DOUBLE);
        return new GraphTranslator(draft, model, INPUT).translate();
    }

    /** A copy of the base as far as one of its layers, with the model on that layer's activations. */
    public static ComputationGraph onto(ComputationGraph base, String layer, Model model) {
        ComputationGraphConfiguration original = base.getConfiguration();
        DataType type = original.getDataType();
        ComputationGraphConfiguration.GraphBuilder graph =
                new ComputationGraphConfiguration.GraphBuilder(original.clone(), defaults(type));
        Set<String> kept = new HashSet<>();
        addWithAncestors(layer, original, kept);
        original.getVertices().keySet().stream()
                .filter(name -> !kept.contains(name))
                .forEach(name -> graph.removeVertex(name, false));
        ComputationGraph joined = new GraphTranslator(new GraphDraft(graph, type), model, layer).translate();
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
                .updater(new Adam(LEARNING_RATE));
    }

    private ComputationGraph translate() {
        LookupLayers lookups = new LookupLayers(draft, cascade, features);
        OutputLayers outputs = new OutputLayers(draft, cascade, features);
        UnitVertex inputs = InputLayers.add(draft, cascade.preprocessor(), features);
        List<String> indices = new ArrayList<>();
        for (EmbeddingIndex index : cascade.preprocessor().indices()) {
            indices.add(lookups.index("index" + (indices.size() + 1), index));
        }
        int entries = cascade.targets().predictions();
        List<String> parts = new ArrayList<>();
        List<List<double[]>> heads = new ArrayList<>();
        for (DenseLayers member : DenseLayers.of(cascade)) {
            String prefix = cascade.members() == 1 ? "" : "member" + (parts.size() + 1) + "_";
            UnitVertex units = hiddenLayers(prefix, withEmbeddings(prefix, inputs, indices, member), member);
            parts.add(units.name());
            heads.add(translated(member.head(), units, outputs.gain()));
        }
        if (!cascade.trees().isEmpty()) {
            parts.add(lookups.ruleSums());
            heads.add(IntStream.range(0, entries)
                    .mapToObj(entry -> GraphDraft.unitOfOneInput(entries, entry, outputs.gain(), 0))
                    .toList());
        }
        List<double[]> head = IntStream.range(0, entries)
                .mapToObj(entry ->
                        joined(heads.stream().map(rows -> rows.get(entry)).toList()))
                .toList();
        try (MemoryWorkspace outside = Nd4j.getMemoryManager().scopeOutOfWorkspaces()) {
            return draft.build(outputs.add(draft.merge("members", parts), head, loss));
        }
    }

    /** The sum of the rows' biases, and then their other weights end to end. */
    private static double[] joined(List<double[]> rows) {
        return DoubleStream.concat(
                        DoubleStream.of(rows.stream().mapToDouble(row -> row[0]).sum()),
                        rows.stream().flatMapToDouble(row -> Arrays.stream(row).skip(1)))
                .toArray();
    }

    private UnitVertex withEmbeddings(String prefix, UnitVertex inputs, List<String> indices, DenseLayers member) {
        List<UnitVertex> parts = new ArrayList<>(List.of(inputs));
        int firstUnit = 1 + cascade.topology().denseInputs();
        for (int i = 0; i < indices.size(); i++) {
            double[][] vectors = member.embeddings().get(i).toArray(double[][]::new);
            EmbeddingLayer layer =
                    new EmbeddingLayer.Builder().activation(Activation.IDENTITY).build();
            String name =
                    draft.weighted(prefix + "embedding" + (i + 1), layer, Training.TRAINED, vectors, indices.get(i));
            parts.add(UnitVertex.range(name, firstUnit, vectors[0].length, 1, 0));
            firstUnit += vectors[0].length;
        }
        return draft.mergeUnits(prefix + "embedded", parts);
    }

    private UnitVertex hiddenLayers(String prefix, UnitVertex inputs, DenseLayers member) {
        UnitVertex seen = inputs;
        int firstUnit = 1 + cascade.topology().inputs();
        for (int layer = 0; layer < member.layers().size(); layer++) {
            String name = prefix + "layer" + (layer + 1);
            List<UnitVertex> parts = new ArrayList<>(List.of(seen));
            for (DenseLayers.Run run : member.layers().get(layer)) {
                parts.add(units(parts.size() == 1 ? name : name + "_" + parts.size(), run, firstUnit, seen));
                firstUnit += run.weights().size();
            }
            seen = draft.mergeUnits(name + "_merged", parts);
        }
        return seen;
    }

    /** The sigmoid is tanh(z/2)/2, and e^-z² is ELU(-z²) + 1. */
    private UnitVertex units(String name, DenseLayers.Run run, int firstUnit, UnitVertex seen) {
        int width = run.weights().size();
        return switch (run.activation()) {
            case RELU -> UnitVertex.range(dense(name, Activation.RELU, run, 1, seen), firstUnit, width, 1, 0);
            case SIGMOID -> UnitVertex.range(dense(name, Activation.TANH, run, 0.5, seen), firstUnit, width, 0.5, 0);
            case TANH -> UnitVertex.range(dense(name, Activation.TANH, run, 1, seen), firstUnit, width, 1, 0);
            case GAUSSIAN -> {
                String sums = dense(name, Activation.IDENTITY, run, 1, seen);
                String negated = draft.vertex(name + "_negated", new ScaleVertex(-1), sums);
                String squares = draft.vertex(
                        name + "_squared", new ElementWiseVertex(ElementWiseVertex.Op.Product), sums, negated);
                String shifted = draft.layer(name + "_gaussian", new ActivationLayer(Activation.ELU), squares);
                yield UnitVertex.range(shifted, firstUnit, width, 1, 1);
            }
        };
    }

    private String dense(String name, Activation function, DenseLayers.Run run, double gain, UnitVertex seen) {
        return draft.dense(
                name,
                GraphDraft.denseLayer(function),
                Training.TRAINED,
                translated(run.weights(), seen, gain),
                seen.name());
    }

    private static List<double[]> translated(List<double[]> rows, UnitVertex seen, double gain) {
        return rows.stream().map(row -> seen.translate(row, gain)).toList();
    }
}
