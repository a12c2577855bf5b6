package org.cascade4j.dl4j.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.cascade4j.dl4j.internal.GraphDraft.Training;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.nd4j.linalg.activations.Activation;

/** The frozen layers that make a network's dense inputs from the features. An input with bounds is a hard tanh. */
final class InputLayers {
    private InputLayers() {}

    /** Each feature's first input comes from one element-wise layer, and its others, the bins, from a dense one. */
    static UnitVertex add(GraphDraft draft, Preprocessor preprocessor, String features) {
        List<ScaledInput> inputs = preprocessor.inputs();
        int width = preprocessor.features();
        boolean firstBounded = !inputs.isEmpty() && inputs.get(0).bounded();
        double[] factors = new double[width];
        double[] constants = new double[width];
        UnitVertex.Entry[] entries = new UnitVertex.Entry[width];
        Arrays.fill(entries, UnitVertex.Entry.UNUSED);
        List<Integer> others = new ArrayList<>();
        for (int index = 0; index < inputs.size(); index++) {
            ScaledInput input = inputs.get(index);
            if (input.bounded() == firstBounded && entries[input.feature()].equals(UnitVertex.Entry.UNUSED)) {
                factors[input.feature()] = 1 / halfRange(input);
                constants[input.feature()] = -middle(input) / halfRange(input);
                entries[input.feature()] = entry(index, input);
            } else {
                others.add(index);
            }
        }
        List<UnitVertex> parts = new ArrayList<>();
        parts.add(new UnitVertex(
                draft.affine("scale", function(firstBounded), Training.FROZEN, factors, constants, features),
                List.of(entries)));
        others.stream()
                .collect(Collectors.partitioningBy(index -> inputs.get(index).bounded()))
                .forEach((bounded, indices) -> {
                    if (!indices.isEmpty()) {
                        parts.add(bins(draft, preprocessor, indices, bounded, features));
                    }
                });
        return draft.mergeUnits("inputs", parts);
    }

    private static UnitVertex bins(
            GraphDraft draft, Preprocessor preprocessor, List<Integer> indices, boolean bounded, String features) {
        int width = preprocessor.features();
        List<double[]> units = indices.stream()
                .map(preprocessor.inputs()::get)
                .map(input -> GraphDraft.unitOfOneInput(
                        width, input.feature(), 1 / halfRange(input), -middle(input) / halfRange(input)))
                .toList();
        return new UnitVertex(
                draft.dense("bins", GraphDraft.denseLayer(function(bounded)), Training.FROZEN, units, features),
                indices.stream()
                        .map(index -> entry(index, preprocessor.inputs().get(index)))
                        .toList());
    }

    private static Activation function(boolean bounded) {
        return bounded ? Activation.HARDTANH : Activation.IDENTITY;
    }

    private static UnitVertex.Entry entry(int index, ScaledInput input) {
        return new UnitVertex.Entry(
                1 + index,
                input.high() > input.low() ? halfRange(input) / input.scale().divisor() : 0,
                input.scale().apply(middle(input)));
    }

    private static double middle(ScaledInput input) {
        return input.bounded()
                ? (input.low() + input.high()) / 2
                : input.scale().offset();
    }

    private static double halfRange(ScaledInput input) {
        return input.bounded() && input.high() > input.low()
                ? (input.high() - input.low()) / 2
                : input.scale().divisor();
    }
}
