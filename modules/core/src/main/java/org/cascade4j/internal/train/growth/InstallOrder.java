package org.cascade4j.internal.train.growth;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/**
 * The order in which an engine has cached a network's hidden units. A network lists them layer by layer, so the two differ once a
 * unit has joined an earlier layer than the deepest. Units are numbered bias, inputs, hidden units in both.
 *
 * @param firstHidden the number of the first hidden unit
 * @param layers the layer of each hidden unit, from 0, in the engine's order
 */
record InstallOrder(int firstHidden, List<Integer> layers) {
    InstallOrder {
        layers = List.copyOf(layers);
    }

    /** The network's own order. */
    static InstallOrder of(Topology topology) {
        return new InstallOrder(1 + topology.inputs(), List.of()).extendedTo(topology);
    }

    /** These units, and then the others of a network that has grown from them. */
    InstallOrder extendedTo(Topology topology) {
        List<Integer> all = new ArrayList<>(layers);
        for (int layer = 0; layer < topology.layers().size(); layer++) {
            all.addAll(Collections.nCopies(topology.layers().get(layer) - Collections.frequency(layers, layer), layer));
        }
        return new InstallOrder(firstHidden, all);
    }

    InstallOrder withUnit(int layer) {
        return new InstallOrder(
                firstHidden, Stream.concat(layers.stream(), Stream.of(layer)).toList());
    }

    int units() {
        return firstHidden + layers.size();
    }

    /** The engine's units that a unit of this layer cannot see. */
    int[] hiddenFrom(int layer) {
        return IntStream.range(firstHidden, units())
                .filter(unit -> layers.get(unit - firstHidden) >= layer)
                .toArray();
    }

    /** The engine's number of each of the network's units. */
    private int[] numbers() {
        return IntStream.concat(
                        IntStream.range(0, firstHidden),
                        IntStream.range(firstHidden, units())
                                .boxed()
                                .sorted(Comparator.comparing(unit -> layers.get(unit - firstHidden)))
                                .mapToInt(unit -> unit))
                .toArray();
    }

    /** Reorders the columns of a network's matrix, [rows, U], for the engine. */
    double[] toEngine(double[] matrix) {
        int[] numbers = numbers();
        double[] reordered = new double[matrix.length];
        for (int i = 0; i < matrix.length; i++) {
            reordered[i - i % numbers.length + numbers[i % numbers.length]] = matrix[i];
        }
        return reordered;
    }

    /** The inverse of {@link #toEngine}. */
    double[] toNetwork(double[] matrix) {
        int[] numbers = numbers();
        double[] reordered = new double[matrix.length];
        Arrays.setAll(reordered, i -> matrix[i - i % numbers.length + numbers[i % numbers.length]]);
        return reordered;
    }

    /** A hidden unit as {@link Passes#install} takes it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Unit(double[] weights, Activation activation) {}

    /** The network's hidden units in the engine's order, without the first so many. */
    List<Unit> hiddenUnits(Network network, int skipped) {
        int[] numbers = numbers();
        List<double[]> incoming = network.weightsByUnit();
        return IntStream.range(firstHidden, units())
                .filter(unit -> numbers[unit] >= firstHidden + skipped)
                .boxed()
                .sorted(Comparator.comparing(unit -> numbers[unit]))
                .map(unit -> {
                    double[] weights = incoming.get(unit - firstHidden);
                    // A unit was frozen with no weight from those that came after it.
                    int lastSeen = Arrays.stream(numbers, 0, weights.length)
                            .filter(source -> source < numbers[unit])
                            .max()
                            .orElseThrow();
                    return new Unit(
                            Arrays.copyOf(toEngine(Arrays.copyOf(weights, units())), lastSeen + 1),
                            network.topology().activations().get(unit - firstHidden));
                })
                .toList();
    }

    /**
     * The network with one more unit at the end of a layer, which may be a new one. Later layers get a weight of 0 from it.
     *
     * @param unit with a weight for each of the engine's units
     */
    Network inserted(Network network, int layer, Unit unit, double[] outgoing) {
        Topology topology = network.topology();
        List<Integer> sizes = new ArrayList<>(topology.layers());
        if (layer == sizes.size()) {
            sizes.add(0);
        }
        int fanIn = units() - hiddenFrom(layer).length;
        int place = fanIn + sizes.get(layer);
        sizes.set(layer, sizes.get(layer) + 1);
        List<Activation> activations = new ArrayList<>(topology.activations());
        activations.add(place - firstHidden, unit.activation());

        List<double[]> weights = new ArrayList<>(network.weightsByUnit());
        for (int later = place - firstHidden; later < weights.size(); later++) {
            int output = later - topology.hidden();
            weights.set(later, inserted(weights.get(later), place, output < 0 ? 0 : outgoing[output]));
        }
        weights.add(place - firstHidden, Arrays.copyOf(toNetwork(unit.weights()), fanIn));
        return new Network(
                new Topology(topology.inputs(), sizes, activations, topology.outputs()),
                network.output(),
                Vectors.concatenate(weights));
    }

    private static double[] inserted(double[] weights, int place, double weight) {
        double[] longer = Arrays.copyOf(weights, weights.length + 1);
        System.arraycopy(weights, place, longer, place + 1, weights.length - place);
        longer[place] = weight;
        return longer;
    }
}
