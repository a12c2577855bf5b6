package org.cascade4j.internal.model.explain;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.internal.model.network.Activations;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/**
 * Estimates the Shapley values of one member of a network by Deep SHAP (Lundberg and Lee 2017). Between the row and a
 * background row, each unit's function is replaced by its secant. The network is then linear, so one backward pass shares
 * out the whole difference. The result is the mean over the background rows.
 */
final class DeepShap implements Contributions {
    private final Member member;
    private final Topology topology;
    private final Activation[] activations;
    private final List<Units> background;

    /**
     * The network's state for one row.
     *
     * @param values of the bias, the inputs and the hidden units
     * @param sums of the hidden units
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Units(double[] values, double[] sums) {}

    DeepShap(Member member, double[][] background) {
        this.member = member;
        topology = member.topology();
        activations = topology.activations().toArray(Activation[]::new);
        this.background = Arrays.stream(background).map(this::forward).toList();
    }

    @Override
    public void addTo(double[] contributions, double[] row, double[] outputWeights) {
        Units own = forward(row);
        double[] direct = member.mixedOutput(outputWeights);
        double[] byInput = new double[1 + topology.inputs()];
        for (Units typical : background) {
            double[] slopes = inputSlopes(direct, own, typical);
            for (int input = 0; input < byInput.length; input++) {
                byInput[input] += slopes[input] * (own.values[input] - typical.values[input]);
            }
        }
        member.credit(contributions, Vectors.filled(byInput.length, 1.0 / background.size()), byInput);
    }

    private Units forward(double[] row) {
        double[] values = Arrays.copyOf(member.inputs(row), topology.units());
        int firstHidden = 1 + topology.inputs();
        double[] sums = new double[activations.length];
        for (int unit = 0; unit < sums.length; unit++) {
            double[] weights = member.weights(unit);
            sums[unit] = Vectors.dot(weights, 0, values, weights.length);
            values[firstHidden + unit] = Activations.apply(activations[unit], sums[unit]);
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
                incoming[active] = member.weights(unit);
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
