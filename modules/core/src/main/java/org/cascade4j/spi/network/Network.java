package org.cascade4j.spi.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.Output;

/**
 * An immutable cascade network, its weights laid out as {@link Topology} describes. It may be an ensemble: several
 * members of one shape, whose outputs' sums are averaged before the output function.
 */
public final class Network {
    /** Rows that {@link #sums(double[][])} works on at a time: a unit's values then fill 4 KB. */
    public static final int TILE = 512;

    private final Topology topology;
    private final Output output;
    private final double[] weights;
    private final int[] fanIns;
    private final Activation[] activations;
    private final int members;

    /** The weights are those of each member in turn. */
    public Network(Topology topology, Output output, double[] weights) {
        if (weights.length == 0 || weights.length % topology.connections() != 0) {
            throw new IllegalArgumentException(
                    "the network has " + topology.connections() + " connections but " + weights.length + " weights");
        }
        this.topology = topology;
        this.output = output;
        this.weights = weights.clone();
        fanIns = topology.fanIns();
        activations = topology.activations().toArray(Activation[]::new);
        members = weights.length / topology.connections();
    }

    public static Network ensemble(List<Network> members) {
        return members.get(0)
                .withWeights(members.stream()
                        .flatMapToDouble(member -> Arrays.stream(member.weights))
                        .toArray());
    }

    public Topology topology() {
        return topology;
    }

    public Output output() {
        return output;
    }

    public int members() {
        return members;
    }

    public Network member(int index) {
        int length = weights.length / members;
        return withWeights(Arrays.copyOfRange(weights, index * length, (index + 1) * length));
    }

    public double[] weights() {
        return weights.clone();
    }

    /** The first member's incoming weights of every hidden unit and then of every output. */
    public List<double[]> weightsByUnit() {
        List<double[]> units = new ArrayList<>();
        int offset = 0;
        for (int fanIn : fanIns) {
            units.add(Arrays.copyOfRange(weights, offset, offset + fanIn));
            offset += fanIn;
        }
        return units;
    }

    /** The first member's, of shape [outputs, U]. */
    public double[] outputWeights() {
        return Arrays.copyOfRange(weights, topology.outputOffset(), topology.connections());
    }

    public Network withWeights(double[] replacement) {
        return new Network(topology, output, replacement);
    }

    public Network withOutputWeights(double[] outputWeights) {
        double[] all = weights();
        System.arraycopy(outputWeights, 0, all, topology.outputOffset(), outputWeights.length);
        return withWeights(all);
    }

    /** Adds a unit to a single network: a descendant if {@code incoming} has a weight for every unit, otherwise a sibling. */
    public Network withUnit(double[] incoming, double[] outgoing, Activation activation) {
        Topology grown = topology.withUnit(incoming.length < topology.units(), activation);
        int offset = topology.outputOffset();
        double[] outputWeights = Vectors.appendColumn(outputWeights(), outgoing);
        double[] all = Arrays.copyOf(weights, offset + incoming.length + outputWeights.length);
        System.arraycopy(incoming, 0, all, offset, incoming.length);
        System.arraycopy(outputWeights, 0, all, offset + incoming.length, outputWeights.length);
        return new Network(grown, output, all);
    }

    /** The outputs for one row, computed in float64. */
    public double[] forward(double[] inputs) {
        double[] outputs = sums(inputs);
        Activations.apply(output, outputs);
        return outputs;
    }

    /** The outputs' sums for one row. */
    public double[] sums(double[] inputs) {
        int hidden = activations.length;
        int firstHidden = 1 + topology.inputs();
        double[] units = new double[firstHidden + hidden];
        double[] outputs = new double[topology.outputs()];
        units[0] = 1;
        System.arraycopy(inputs, 0, units, 1, topology.inputs());
        for (int offset = 0; offset < weights.length; ) {
            for (int unit = 0; unit < fanIns.length; offset += fanIns[unit++]) {
                double sum = Vectors.dot(weights, offset, units, fanIns[unit]);
                if (unit < hidden) {
                    units[firstHidden + unit] = Activations.apply(activations[unit], sum);
                } else {
                    outputs[unit - hidden] += sum / members;
                }
            }
        }
        return outputs;
    }

    /** Room for the units of one tile, for {@link #sums(double[][])}: [U, width], with the bias filled in. */
    public double[][] newTile(int width) {
        double[][] units = new double[topology.units()][width];
        Arrays.fill(units[0], 1);
        return units;
    }

    /**
     * The outputs' sums for a tile of rows, [outputs, width], in float64. Each loop runs along the rows, so the JIT
     * compiler vectorises it, and a row's result does not depend on the others.
     *
     * @param units a tile whose inputs are filled in; its hidden units are overwritten
     */
    public double[][] sums(double[][] units) {
        int hidden = activations.length;
        double[][] outputs = new double[topology.outputs()][units[0].length];
        for (int offset = 0; offset < weights.length; ) {
            for (int unit = 0; unit < fanIns.length; offset += fanIns[unit++]) {
                if (unit < hidden) {
                    double[] values = units[1 + topology.inputs() + unit];
                    Arrays.fill(values, 0);
                    Vectors.addWeighted(values, weights, offset, 1, units, fanIns[unit]);
                    Activations.apply(activations[unit], values);
                } else {
                    Vectors.addWeighted(outputs[unit - hidden], weights, offset, 1.0 / members, units, fanIns[unit]);
                }
            }
        }
        return outputs;
    }
}
