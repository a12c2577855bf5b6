package org.cascade4j.tabular.internal.store;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.network.Vectors;

/**
 * A network as files hold it.
 *
 * @param members for each, the incoming weights of each hidden unit and then of each output
 */
record StoredNetwork(
        int inputs,
        List<Integer> layers,
        List<Activation> activations,
        int outputs,
        Output output,
        List<List<double[]>> members) {
    static StoredNetwork of(Network network) {
        Topology shape = network.topology();
        return new StoredNetwork(
                shape.inputs(),
                shape.layers(),
                shape.activations(),
                shape.outputs(),
                network.output(),
                IntStream.range(0, network.members())
                        .mapToObj(member -> network.member(member).weightsByUnit())
                        .toList());
    }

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
