package org.cascade4j.internal.model.network;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.Activation;

/**
 * The shape of a cascade network. A hidden unit sees the bias, the inputs and every earlier layer; an output sees
 * everything.
 *
 * <p>Units are numbered bias, inputs, hidden units. A network's weights lie in one array: each hidden unit's in turn,
 * then each output's, and within a unit in the order of the units they come from. The embeddings' tables follow.
 *
 * @param inputs the dense ones, and then the entries of each embedding's vector
 * @param layers the number of units in each hidden layer, shallowest first
 * @param activations the function of each hidden unit
 */
public record Topology(
        int inputs, List<Integer> layers, List<Activation> activations, int outputs, List<Embedding> embeddings)
        implements Serializable {
    public Topology {
        embeddings = List.copyOf(embeddings);
        layers = List.copyOf(layers);
        activations = List.copyOf(activations);
        if (inputs < Math.max(1, embeddings.stream().mapToLong(Embedding::width).sum())
                || outputs < 1
                || layers.stream().anyMatch(size -> size < 1)
                || layers.stream().mapToLong(size -> size).sum() != activations.size()) {
            throw new IllegalArgumentException(
                    "a network needs an input, an output, no empty layer and a function for each unit");
        }
    }

    /** A network without embeddings. */
    public Topology(int inputs, List<Integer> layers, List<Activation> activations, int outputs) {
        this(inputs, layers, activations, outputs, List.of());
    }

    /** A network of sigmoid units. */
    public Topology(int inputs, List<Integer> layers, int outputs) {
        this(
                inputs,
                layers,
                Collections.nCopies(layers.stream().reduce(0, Math::addExact), Activation.SIGMOID),
                outputs);
    }

    /** The inputs that are entries of the embeddings' vectors. */
    public int embeddedInputs() {
        int count = 0;
        for (Embedding embedding : embeddings) {
            count += embedding.width();
        }
        return count;
    }

    public int denseInputs() {
        return inputs - embeddedInputs();
    }

    /** The number of weights: the connections, and the embeddings' tables. */
    public int parameters() {
        return embeddings.stream().mapToInt(Embedding::weights).reduce(connections(), Math::addExact);
    }

    public int hidden() {
        return activations.size();
    }

    /** U: the bias, the inputs and the hidden units. The fan-in of an output and of a descendant. */
    public int units() {
        return 1 + inputs + hidden();
    }

    /** The fan-in of a unit that joins the deepest layer. */
    public int siblingFanIn() {
        return layers.isEmpty() ? units() : units() - layers.get(layers.size() - 1);
    }

    /** The fan-in of every hidden unit and then of every output, bias included. */
    public int[] fanIns() {
        int[] fanIns = new int[hidden() + outputs];
        int unit = 0;
        for (int size : layers) {
            Arrays.fill(fanIns, unit, unit + size, 1 + inputs + unit);
            unit += size;
        }
        Arrays.fill(fanIns, unit, fanIns.length, 1 + inputs + unit);
        return fanIns;
    }

    /** For each hidden layer, its runs of units that have one function. */
    public List<List<UnitRange>> spans() {
        List<List<UnitRange>> spans = new ArrayList<>();
        int start = 0;
        for (int size : layers) {
            spans.add(UnitRange.of(activations, start, start + size));
            start += size;
        }
        return spans;
    }

    /** The number of weights between units, biases included. */
    public int connections() {
        return Arrays.stream(fanIns()).reduce(0, Math::addExact);
    }

    /** Where the outputs' weights start. */
    public int outputOffset() {
        return connections() - outputs * units();
    }

    /** This shape with one more unit, in the deepest layer if it is a sibling and there is such a layer. */
    public Topology withUnit(boolean sibling, Activation activation) {
        List<Integer> grown = new ArrayList<>(layers);
        if (sibling && !grown.isEmpty()) {
            grown.set(grown.size() - 1, grown.get(grown.size() - 1) + 1);
        } else {
            grown.add(1);
        }
        return new Topology(
                inputs,
                grown,
                Stream.concat(activations.stream(), Stream.of(activation)).toList(),
                outputs,
                embeddings);
    }

    /** This shape with one more layer. */
    public Topology withLayer(int size, Activation activation) {
        return new Topology(
                inputs,
                Stream.concat(layers.stream(), Stream.of(size)).toList(),
                Stream.concat(activations.stream(), Collections.nCopies(size, activation).stream())
                        .toList(),
                outputs,
                embeddings);
    }
}
