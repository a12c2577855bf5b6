package org.cascade4j.internal.model.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.cascade4j.Activation;
import org.cascade4j.internal.model.network.Activations;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.util.Vectors;

/**
 * Estimates the Shapley values of one member of a network by walking from each background row to the row, a column at a time, and crediting each step to
 * its column (Štrumbelj and Kononenko 2014). The walk then goes back in the same order, which makes the result exact
 * where columns interact only in pairs. Every row gets the same orders.
 *
 * <p>What the inputs give to a unit's sum is a total over the columns, so a step changes one term, and only the connections between
 * hidden units are computed afresh. An input that is made from two columns goes half its way with each.
 */
final class PermutationShapley implements Contributions {
    private final Member member;
    private final Activation[] activations;
    private final int columns;
    private final double[] meanInputs;
    private final List<Walk> walks = new ArrayList<>();

    /** @param start what each column of the background row gives to each hidden unit's sum, [unit, column] */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Walk(double[][] start, int[] order) {}

    /** Walks in this many orders from each background row. */
    PermutationShapley(Member member, double[][] background, int orders, RandomGenerator random) {
        this.member = member;
        activations = member.topology().activations().toArray(Activation[]::new);
        columns = background[0].length;
        double[][] inputs = Arrays.stream(background).map(member::inputs).toArray(double[][]::new);
        meanInputs = new double[inputs[0].length];
        Vectors.addWeighted(
                meanInputs, Vectors.filled(inputs.length, 1), 0, 1.0 / inputs.length, inputs, inputs.length);
        for (double[] typical : inputs) {
            double[][] start = terms(typical);
            for (int order = 0; order < orders; order++) {
                walks.add(new Walk(start, Vectors.permutation(columns, random)));
            }
        }
    }

    /** The points of one walk, there and back. */
    static int points(int columns) {
        return 2 * columns + 1;
    }

    private double[][] terms(double[] inputs) {
        double[][] terms = new double[activations.length][columns];
        for (int unit = 0; unit < terms.length; unit++) {
            member.credit(terms[unit], member.weights(unit), inputs);
        }
        return terms;
    }

    @Override
    public void addTo(double[] contributions, double[] row, double[] outputWeights) {
        double[] inputs = member.inputs(row);
        double[] output = member.mixedOutput(outputWeights);
        double[] moved = new double[inputs.length];
        Arrays.setAll(moved, input -> inputs[input] - meanInputs[input]);
        member.credit(contributions, output, moved);

        double[][] end = terms(inputs);
        int points = points(columns);
        int walksPerTile = Integer.highestOneBit(Math.max(1, Network.TILE / points));
        double[][] units = new double[activations.length][walksPerTile * points];
        for (int first = 0; first < walks.size(); first += walksPerTile) {
            List<Walk> tile = walks.subList(first, Math.min(first + walksPerTile, walks.size()));
            for (int unit = 0; unit < units.length; unit++) {
                for (int walk = 0; walk < tile.size(); walk++) {
                    writeSums(tile.get(walk), unit, end[unit], units[unit], walk * points);
                }
                double[] weights = member.weights(unit);
                Vectors.addWeighted(units[unit], weights, inputs.length, 1, units, weights.length - inputs.length);
                Activations.apply(activations[unit], units[unit]);
            }
            double[] values = new double[walksPerTile * points];
            Vectors.addWeighted(values, output, inputs.length, 0.5 / walks.size(), units, units.length);
            for (int walk = 0; walk < tile.size(); walk++) {
                credit(contributions, tile.get(walk), values, walk * points);
            }
        }
    }

    /** What the bias and the inputs give to a unit's sum at each point of a walk. */
    private void writeSums(Walk walk, int unit, double[] end, double[] sums, int at) {
        double[] start = walk.start[unit];
        double sum = member.weights(unit)[0];
        for (double term : start) {
            sum += term;
        }
        sums[at] = sum;
        for (int step = 0; step < columns; step++) {
            sum += end[walk.order[step]] - start[walk.order[step]];
            sums[at + step + 1] = sum;
        }
        for (int step = 1; step <= columns; step++) {
            sums[at + columns + step] = sum - (sums[at + step] - sums[at]);
        }
    }

    private void credit(double[] contributions, Walk walk, double[] values, int at) {
        for (int step = 0; step < columns; step++) {
            int there = at + step;
            int back = there + columns;
            contributions[walk.order[step]] += (values[there + 1] - values[there]) + (values[back] - values[back + 1]);
        }
    }
}
