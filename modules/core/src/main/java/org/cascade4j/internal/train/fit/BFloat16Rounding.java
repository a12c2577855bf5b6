package org.cascade4j.internal.train.fit;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.util.BFloat16;

/** Rounds a compact model's weights to {@link BFloat16}, which its C export then holds in two bytes each. The biases stay floats. */
public final class BFloat16Rounding {
    private BFloat16Rounding() {}

    /** The model has one network, and no embedding. */
    public static Cascade of(Cascade model) {
        Network network = model.network();
        Preprocessor before = model.preprocessor();
        double[] direct = network.outputWeights();
        List<ScaledInput> inputs = IntStream.range(0, before.inputs().size())
                .mapToObj(input -> keepingSlope(before.inputs().get(input), direct[1 + input]))
                .toList();
        double[] weights = network.weightsByUnit().stream()
                .flatMapToDouble(unit -> IntStream.range(0, unit.length)
                        .mapToDouble(source -> source == 0 ? (float) unit[0] : BFloat16.round(unit[source])))
                .toArray();
        return new Cascade(
                new Preprocessor(before.columns(), before.encoders(), inputs, before.indices(), before.targets()),
                network.withWeights(weights),
                model.trees().stream()
                        .map(tree ->
                                new ObliviousTree(tree.features(), tree.thresholds(), BFloat16.round(tree.weights())))
                        .toList());
    }

    /**
     * An input's divisor takes up what rounding does to its weight to the first output, so a linear model's slopes and a trend stay exact. An
     * input that is not scaled, such as an indicator, stays so.
     */
    private static ScaledInput keepingSlope(ScaledInput input, double weight) {
        double factor = BFloat16.round(weight) / weight;
        return input.scale().divisor() == 1 || !(factor > 0)
                ? input
                : new ScaledInput(
                        input.feature(),
                        input.low(),
                        input.high(),
                        new Scale(input.scale().offset(), input.scale().divisor() * factor));
    }
}
