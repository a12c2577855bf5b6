package org.cascade4j.internal.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/**
 * One member of a model as plain dense layers, for the exports. Every row of weights starts with the bias, and goes on
 * with the dense inputs, the embeddings' vectors, and the hidden units that it sees.
 *
 * @param embeddings for each embedding, the vector of each index
 * @param layers for each hidden layer, its runs of units that have one function
 * @param head a row for each entry of a prediction. Summed over the members and {@link #ruleHead}s, these give each
 *     class's logit, or each value before its output function and scale.
 */
public record DenseLayers(List<List<double[]>> embeddings, List<List<Run>> layers, List<double[]> head) {
    /** Neighbouring units of one layer. */
    public record Run(Activation activation, List<double[]> weights) {}

    public static List<DenseLayers> of(Cascade cascade) {
        return IntStream.range(0, cascade.members())
                .mapToObj(member -> of(cascade, member))
                .toList();
    }

    private static DenseLayers of(Cascade cascade, int member) {
        Topology topology = cascade.topology();
        Network network = cascade.network().member(member);
        List<double[]> units = network.weightsByUnit();
        List<List<Run>> layers = topology.spans().stream()
                .map(spans -> spans.stream()
                        .map(span ->
                                new Run(span.activation(), units.subList(span.start(), span.start() + span.size())))
                        .toList())
                .toList();
        List<double[]> head = Arrays.stream(cascade.targets().sources())
                .mapToObj(output -> output == TargetCoding.NO_OUTPUT
                        ? new double[topology.units()]
                        : units.get(topology.hidden() + output))
                .toList();
        head.forEach(row -> Vectors.scale(row, headFactor(cascade.targets()) / cascade.members()));
        return new DenseLayers(network.embeddingVectors(), layers, head);
    }

    /** For each leaf of a tree, what it adds to each entry of the head. */
    public static List<double[]> ruleHead(ObliviousTree tree, TargetCoding targets) {
        int[] sources = targets.sources();
        return IntStream.range(0, 1 << tree.features().length)
                .mapToObj(leaf -> Arrays.stream(sources)
                        .mapToDouble(output -> output == TargetCoding.NO_OUTPUT
                                ? 0
                                : headFactor(targets) * tree.weights()[leaf * tree.outputs() + output])
                        .toArray())
                .toList();
    }

    private static double headFactor(TargetCoding targets) {
        return targets.classes().isEmpty() ? 1 : targets.logitFactor();
    }
}
