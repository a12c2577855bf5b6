package org.cascade4j.internal.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.network.Vectors;

/**
 * One member of a model as plain dense layers, for the exports. Every row of weights starts with the bias, and goes on
 * with the inputs and the hidden units that it sees.
 *
 * @param layers for each hidden layer, its runs of units that have one function
 * @param head a row for each entry of a prediction. Summed over the members, these give each class's logit, or each
 *     value before its output function and scale.
 */
public record DenseLayers(List<List<Run>> layers, List<double[]> head) {
    /** Neighbouring units of one layer. */
    public record Run(Activation activation, List<double[]> weights) {}

    public static List<DenseLayers> of(Fitted fitted) {
        return IntStream.range(0, fitted.network().members())
                .mapToObj(member -> of(fitted, member))
                .toList();
    }

    private static DenseLayers of(Fitted fitted, int member) {
        Topology topology = fitted.topology();
        Preprocessor preprocessor = fitted.preprocessor();
        List<double[]> units = fitted.network().member(member).weightsByUnit();
        List<List<Run>> layers = topology.spans().stream()
                .map(spans -> spans.stream()
                        .map(span ->
                                new Run(span.activation(), units.subList(span.start(), span.start() + span.size())))
                        .toList())
                .toList();
        double factor = (preprocessor.classes().isEmpty() ? 1 : preprocessor.logitFactor())
                / fitted.network().members();
        List<double[]> head = Arrays.stream(preprocessor.sources())
                .mapToObj(output -> output == Preprocessor.NO_OUTPUT
                        ? new double[topology.units()]
                        : units.get(topology.hidden() + output))
                .toList();
        head.forEach(row -> Vectors.scale(row, factor));
        return new DenseLayers(layers, head);
    }
}
