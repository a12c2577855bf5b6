package org.cascade4j.internal.model.explain;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/** One member of a model's network, with what ties its inputs to the table's columns. */
final class Member {
    private final Preprocessor preprocessor;
    private final Topology topology;
    private final FeatureOwners owners;
    private final List<double[]> weightsByUnit;
    private final List<List<double[]>> embeddingVectors;

    /** The feature that each of the network's inputs is made from. */
    private final int[] inputFeatures;

    Member(Cascade model, int index) {
        Network member = model.network().member(index);
        preprocessor = model.preprocessor();
        topology = model.topology();
        owners = new FeatureOwners(preprocessor);
        weightsByUnit = member.weightsByUnit();
        embeddingVectors = member.embeddingVectors();
        inputFeatures = IntStream.concat(
                        preprocessor.inputs().stream().mapToInt(ScaledInput::feature),
                        IntStream.range(0, embeddingVectors.size())
                                .flatMap(table -> IntStream.range(
                                                0,
                                                topology.embeddings().get(table).width())
                                        .map(entry -> preprocessor
                                                .indices()
                                                .get(table)
                                                .feature())))
                .toArray();
    }

    Topology topology() {
        return topology;
    }

    /** A hidden unit's incoming weights: from the bias, the inputs and the hidden units that it sees. */
    double[] weights(int unit) {
        return weightsByUnit.get(unit);
    }

    /** The incoming weights of one output that is this mix of the real ones. */
    double[] mixedOutput(double[] outputWeights) {
        double[] mixed = new double[topology.units()];
        Vectors.addWeighted(
                mixed,
                outputWeights,
                0,
                1,
                weightsByUnit.subList(topology.hidden(), weightsByUnit.size()).toArray(double[][]::new),
                outputWeights.length);
        return mixed;
    }

    /** The bias and the inputs for a row of columns. */
    double[] inputs(double[] row) {
        double[] features = new double[preprocessor.features()];
        preprocessor.encode(row, features);
        double[] networkRow = new double[preprocessor.networkRowWidth()];
        preprocessor.scale(features, networkRow);
        int dense = preprocessor.inputs().size();
        double[] values = new double[1 + inputFeatures.length];
        values[0] = 1;
        System.arraycopy(networkRow, 0, values, 1, dense);
        int next = 1 + dense;
        for (int table = 0; table < embeddingVectors.size(); table++) {
            double[] vector = embeddingVectors.get(table).get((int) networkRow[dense + table]);
            System.arraycopy(vector, 0, values, next, vector.length);
            next += vector.length;
        }
        return values;
    }

    /** Adds each input's weight times its value to the column that it is made from. Both arrays start with the bias, which is no column's. */
    void credit(double[] columns, double[] weights, double[] inputs) {
        for (int input = 0; input < inputFeatures.length; input++) {
            owners.credit(columns, inputFeatures[input], weights[1 + input] * inputs[1 + input]);
        }
    }
}
