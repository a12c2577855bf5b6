package org.cascade4j.internal.model.network;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.util.Vectors;

/**
 * An immutable cascade network, its weights laid out as {@link Topology} describes. It may be an ensemble: several
 * members of one shape, whose outputs' sums are averaged before the output function.
 */
public final class Network implements Serializable {
    private static final long serialVersionUID = 1L;
    /** Rows that {@link #sums(double[][], int[][])} works on at a time: a unit's values then fill 4 KB. */
    public static final int TILE = 512;

    private final Topology topology;
    private final Output output;
    private final double[] weights;
    private final int[] fanIns;
    private final Activation[] activations;
    private final int members;
    private final int connections;

    /** The weights are those of each member in turn. */
    public Network(Topology topology, Output output, double[] weights) {
        if (weights.length == 0 || weights.length % topology.parameters() != 0) {
            throw new IllegalArgumentException(
                    "the network needs " + topology.parameters() + " weights but has " + weights.length);
        }
        this.topology = topology;
        this.output = output;
        this.weights = weights.clone();
        fanIns = topology.fanIns();
        activations = topology.activations().toArray(Activation[]::new);
        members = weights.length / topology.parameters();
        connections = topology.connections();
    }

    /** A network with no hidden unit whose outputs' sums are always these. */
    public static Network constant(Topology empty, Output output, double[] sums) {
        double[] weights = new double[empty.parameters()];
        for (int index = 0; index < sums.length; index++) {
            weights[index * empty.units()] = sums[index];
        }
        return new Network(empty, output, weights);
    }

    public static Network ensemble(List<Network> members) {
        return members.get(0)
                .withWeights(Vectors.concatenate(
                        members.stream().map(member -> member.weights).toList()));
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

    /** For each of the first member's embeddings, the vector of each index. */
    public List<List<double[]>> embeddingVectors() {
        List<List<double[]>> tables = new ArrayList<>();
        int offset = connections;
        for (Embedding embedding : topology.embeddings()) {
            List<double[]> vectors = new ArrayList<>();
            for (int index = 0; index < embedding.size(); index++, offset += embedding.width()) {
                vectors.add(Arrays.copyOfRange(weights, offset, offset + embedding.width()));
            }
            tables.add(vectors);
        }
        return tables;
    }

    /** The first member, taking the embeddings' vectors as dense inputs. */
    public Network withoutEmbeddings() {
        return new Network(
                new Topology(topology.inputs(), topology.layers(), topology.activations(), topology.outputs()),
                output,
                Arrays.copyOf(weights, connections));
    }

    /**
     * The same hidden layers on the inputs and outputs of a network that has none yet. Weights are kept by position, and
     * those that are new are 0.
     */
    public Network resizedTo(Topology empty) {
        Topology resized = new Topology(
                empty.inputs(), topology.layers(), topology.activations(), empty.outputs(), empty.embeddings());
        boolean sameEmbeddings = topology.embeddings().equals(empty.embeddings());
        int dense = 1 + Math.min(topology.denseInputs(), empty.denseInputs());
        int[] newFanIns = resized.fanIns();
        double[] all = new double[members * resized.parameters()];
        for (int member = 0; member < members; member++) {
            int from = member * topology.parameters();
            int to = member * resized.parameters();
            if (sameEmbeddings) {
                System.arraycopy(
                        weights,
                        from + connections,
                        all,
                        to + resized.connections(),
                        topology.parameters() - connections);
            }
            for (int unit = 0; unit < Math.min(fanIns.length, newFanIns.length); unit++) {
                System.arraycopy(weights, from, all, to, dense);
                from += fanIns[unit];
                to += newFanIns[unit];
                int rest = fanIns[unit] - 1 - (sameEmbeddings ? topology.denseInputs() : topology.inputs());
                System.arraycopy(weights, from - rest, all, to - rest, rest);
            }
        }
        return new Network(resized, output, all);
    }

    /** The same network with these added to its outputs' sums. */
    public Network plus(double[] offsets) {
        double[] all = weights();
        for (int start = topology.outputOffset(); start < all.length; start += topology.parameters()) {
            for (int index = 0; index < offsets.length; index++) {
                all[start + index * topology.units()] += offsets[index];
            }
        }
        return withWeights(all);
    }

    public Network roundedToFloats() {
        return withWeights(Arrays.stream(weights).map(weight -> (float) weight).toArray());
    }

    /** Adds a layer to a single network, with these weights, [units, U], and none yet to the outputs. */
    public Network withLayer(double[] incoming, Activation activation) {
        int units = topology.units();
        Topology grown = topology.withLayer(incoming.length / units, activation);
        int offset = topology.outputOffset();
        double[] all = new double[grown.parameters()];
        System.arraycopy(weights, 0, all, 0, offset);
        System.arraycopy(incoming, 0, all, offset, incoming.length);
        for (int index = 0; index < topology.outputs(); index++) {
            System.arraycopy(weights, offset + index * units, all, grown.outputOffset() + index * grown.units(), units);
        }
        System.arraycopy(weights, connections, all, grown.connections(), weights.length - connections);
        return new Network(grown, output, all);
    }

    public Network withWeights(double[] replacement) {
        return new Network(topology, output, replacement);
    }

    public Network withOutputWeights(double[] outputWeights) {
        double[] all = weights();
        System.arraycopy(outputWeights, 0, all, topology.outputOffset(), outputWeights.length);
        return withWeights(all);
    }

    /** Adds a unit to a single network without embeddings: a descendant if {@code incoming} has a weight for every unit, otherwise a sibling. */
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

    /** The outputs' sums for one row, which has the dense inputs and then each embedding's index. */
    public double[] sums(double[] inputs) {
        int hidden = activations.length;
        int firstHidden = 1 + topology.inputs();
        double[] units = new double[firstHidden + hidden];
        double[] outputs = new double[topology.outputs()];
        units[0] = 1;
        int dense = topology.denseInputs();
        System.arraycopy(inputs, 0, units, 1, dense);
        for (int start = 0; start < weights.length; start += weights.length / members) {
            for (int i = 0, table = start + connections, at = 1 + dense;
                    i < topology.embeddings().size();
                    i++) {
                Embedding embedding = topology.embeddings().get(i);
                System.arraycopy(
                        weights, table + embedding.width() * (int) inputs[dense + i], units, at, embedding.width());
                table += embedding.weights();
                at += embedding.width();
            }
            for (int unit = 0, offset = start; unit < fanIns.length; offset += fanIns[unit++]) {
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

    /** Writes a member's embedded inputs for a tile of rows, from one of its lines on. */
    public void lookUp(int member, int[][] indices, double[][] lines, int firstLine) {
        int table = member * (weights.length / members) + connections;
        int line = firstLine;
        for (int i = 0; i < indices.length; i++) {
            Embedding embedding = topology.embeddings().get(i);
            for (int entry = 0; entry < embedding.width(); entry++, line++) {
                for (int row = 0; row < indices[i].length; row++) {
                    lines[line][row] = weights[table + indices[i][row] * embedding.width() + entry];
                }
            }
            table += embedding.weights();
        }
    }

    /** Room for the units of one tile, for {@link #sums(double[][], int[][])}: [U, width], with the bias filled in. */
    public double[][] newTile(int width) {
        double[][] units = new double[topology.units()][width];
        Arrays.fill(units[0], 1);
        return units;
    }

    /**
     * The outputs' sums for a tile of rows, [outputs, width], in float64. Each loop runs along the rows, so the JIT
     * compiler vectorises it, and a row's result does not depend on the others.
     *
     * @param units a tile whose dense inputs are filled in; the rest is overwritten
     * @param indices [embeddings, width]
     */
    public double[][] sums(double[][] units, int[][] indices) {
        int hidden = activations.length;
        double[][] outputs = new double[topology.outputs()][units[0].length];
        for (int member = 0; member < members; member++) {
            lookUp(member, indices, units, 1 + topology.denseInputs());
            for (int unit = 0, offset = member * (weights.length / members);
                    unit < fanIns.length;
                    offset += fanIns[unit++]) {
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
