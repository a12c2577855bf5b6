package org.cascade4j.internal.model.explain;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.network.Activations;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/**
 * Estimates the Shapley values of one member of a network by Deep SHAP (Lundberg and Lee 2017). Between the row and a
 * background row, each unit's function is replaced by its secant. The network is then linear, so one backward pass shares
 * out the whole difference. The result is the mean over the background rows.
 */
final class DeepShap {
    private final Preprocessor preprocessor;
    private final Topology topology;
    private final FeatureOwners owners;
    private final double share;
    private final List<double[]> weightsByUnit;
    private final List<List<double[]>> embeddingVectors;
    private final Activation[] activations;

    /** The feature that each of the network's inputs is made from. */
    private final int[] inputFeatures;

    private final List<Units> background;

    /**
     * The network's state for one row.
     *
     * @param values of the bias, the inputs and the hidden units
     * @param sums of the hidden units
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Units(double[] values, double[] sums) {}

    DeepShap(Cascade model, int index, FeatureOwners owners, double[][] backgroundFeatures) {
        Network member = model.network().member(index);
        this.owners = owners;
        preprocessor = model.preprocessor();
        topology = model.topology();
        share = 1.0 / model.members() / backgroundFeatures.length;
        weightsByUnit = member.weightsByUnit();
        embeddingVectors = member.embeddingVectors();
        activations = topology.activations().toArray(Activation[]::new);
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
        background = Arrays.stream(backgroundFeatures).map(this::forward).toList();
    }

    /** As {@link Contributions#addTo}, for a row's features. */
    void addTo(double[] contributions, double[] features, double[] outputWeights) {
        Units row = forward(features);
        double[] direct = new double[topology.units()];
        Vectors.addWeighted(
                direct,
                outputWeights,
                0,
                1,
                weightsByUnit.subList(activations.length, weightsByUnit.size()).toArray(double[][]::new),
                outputWeights.length);
        double[] byInput = new double[1 + topology.inputs()];
        for (Units typical : background) {
            double[] slopes = inputSlopes(direct, row, typical);
            for (int input = 0; input < byInput.length; input++) {
                byInput[input] += slopes[input] * (row.values[input] - typical.values[input]);
            }
        }
        for (int input = 0; input < inputFeatures.length; input++) {
            owners.credit(contributions, inputFeatures[input], share * byInput[1 + input]);
        }
    }

    private Units forward(double[] features) {
        double[] networkRow = new double[preprocessor.networkRowWidth()];
        preprocessor.scale(features, networkRow);
        int dense = preprocessor.inputs().size();
        double[] values = new double[topology.units()];
        values[0] = 1;
        System.arraycopy(networkRow, 0, values, 1, dense);
        int next = 1 + dense;
        for (int table = 0; table < embeddingVectors.size(); table++) {
            double[] vector = embeddingVectors.get(table).get((int) networkRow[dense + table]);
            System.arraycopy(vector, 0, values, next, vector.length);
            next += vector.length;
        }
        double[] sums = new double[activations.length];
        for (int unit = 0; unit < sums.length; unit++) {
            double[] weights = weightsByUnit.get(unit);
            sums[unit] = Vectors.dot(weights, 0, values, weights.length);
            values[next + unit] = Activations.apply(activations[unit], sums[unit]);
        }
        return new Units(values, sums);
    }

    /** The linear network's slope along the bias and each input, from its slopes along its direct connections. */
    private double[] inputSlopes(double[] direct, Units row, Units typical) {
        int firstHidden = 1 + topology.inputs();
        double[] slopes = direct;
        double[] factors = new double[activations.length];
        double[][] incoming = new double[activations.length][];
        for (int layer = topology.layers().size() - 1, end = activations.length; layer >= 0; layer--) {
            int start = end - topology.layers().get(layer);
            // A ReLU unit that is off in both rows passes nothing back.
            int active = 0;
            for (int unit = start; unit < end; unit++) {
                factors[active] = slopes[firstHidden + unit] * secant(unit, row, typical);
                incoming[active] = weightsByUnit.get(unit);
                active += factors[active] == 0 ? 0 : 1;
            }
            slopes = Arrays.copyOf(slopes, firstHidden + start);
            Vectors.addWeighted(slopes, factors, 0, 1, incoming, active);
            end = start;
        }
        return slopes;
    }

    private double secant(int unit, Units row, Units typical) {
        double distance = row.sums[unit] - typical.sums[unit];
        if (Math.abs(distance) <= Secants.MIN_DISTANCE) {
            return Secants.slope(sum -> Activations.apply(activations[unit], sum), typical.sums[unit], row.sums[unit]);
        }
        int position = 1 + topology.inputs() + unit;
        return (row.values[position] - typical.values[position]) / distance;
    }
}
