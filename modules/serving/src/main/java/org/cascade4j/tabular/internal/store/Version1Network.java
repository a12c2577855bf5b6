package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/**
 * A network in format version 1. It must never change.
 *
 * @param members for each, the incoming weights of each hidden unit and then of each output
 */
record Version1Network(
        int inputs,
        List<Integer> layers,
        List<Activation> activations,
        int outputs,
        Output output,
        List<List<double[]>> members) {

    Network toNetwork() {
        Topology shape = new Topology(inputs, layers, activations, outputs);
        double[] flat = members.stream()
                .flatMap(List::stream)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        for (List<double[]> units : members) {
            if ((long) shape.hidden() + outputs != units.size()
                    || !Arrays.equals(
                            shape.fanIns(),
                            units.stream().mapToInt(unit -> unit.length).toArray())) {
                throw new IllegalArgumentException("the weights do not fit the network");
            }
        }
        if (!Vectors.allFinite(flat)) {
            throw new IllegalArgumentException("a weight is not finite");
        }
        return new Network(shape, requireNonNull(output), flat);
    }
}
