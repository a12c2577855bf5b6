package org.cascade4j.internal.model.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.util.Vectors;

/**
 * The exact Shapley values of one oblivious tree. They depend only on the row's leaf, so each leaf's are worked out
 * once. Its players are the columns, or pairs of columns, that it tests.
 */
final class TreeShapley {
    private final ObliviousTree tree;

    /** One of each player's features. */
    private final int[] playerFeatures;

    /** The bits of a leaf that each player's tests set. */
    private final int[] playerBits;

    private final int[] backgroundLeaves;
    private final double[] backgroundShares;
    private final AtomicReferenceArray<double[]> byLeaf;

    TreeShapley(ObliviousTree tree, FeatureOwners owners, double[][] backgroundFeatures) {
        this.tree = tree;
        int tests = tree.features().length;
        List<List<Integer>> players = new ArrayList<>();
        int[] features = new int[tests];
        int[] bits = new int[tests];
        for (int test = 0; test < tests; test++) {
            List<Integer> columns = owners.columns(tree.features()[test]);
            if (!players.contains(columns)) {
                players.add(columns);
            }
            features[players.indexOf(columns)] = tree.features()[test];
            bits[players.indexOf(columns)] |= 1 << test;
        }
        playerFeatures = Arrays.copyOf(features, players.size());
        playerBits = Arrays.copyOf(bits, players.size());

        double[] shares = new double[1 << tests];
        for (double[] row : backgroundFeatures) {
            shares[leaf(row)] += 1.0 / backgroundFeatures.length;
        }
        backgroundLeaves = IntStream.range(0, shares.length)
                .filter(leaf -> shares[leaf] > 0)
                .toArray();
        backgroundShares = Arrays.stream(backgroundLeaves)
                .mapToDouble(leaf -> shares[leaf])
                .toArray();
        byLeaf = new AtomicReferenceArray<>(shares.length);
    }

    /** As {@link Contributions#addTo}, but for a row's features, and each player's share goes to one of its features. */
    void addTo(double[] byFeature, double[] features, double[] outputWeights) {
        int leaf = leaf(features);
        double[] shapley = byLeaf.get(leaf);
        if (shapley == null) {
            shapley = shapleyValues(leaf);
            byLeaf.set(leaf, shapley);
        }
        int outputs = outputWeights.length;
        for (int player = 0; player < playerFeatures.length; player++) {
            byFeature[playerFeatures[player]] += Vectors.dot(shapley, player * outputs, outputWeights, outputs);
        }
    }

    private int leaf(double[] features) {
        int leaf = 0;
        for (int test = 0; test < tree.features().length; test++) {
            leaf |= (features[tree.features()[test]] > tree.thresholds()[test] ? 1 : 0) << test;
        }
        return leaf;
    }

    /** [players, outputs]. A coalition's tests come out as the row's do, and the others as a background row's. */
    private double[] shapleyValues(int leaf) {
        int outputs = tree.outputs();
        float[] weights = tree.weights();
        int[] coalitionBits = new int[1 << playerBits.length];
        double[] values = new double[coalitionBits.length * outputs];
        for (int coalition = 0; coalition < coalitionBits.length; coalition++) {
            if (coalition > 0) {
                coalitionBits[coalition] = coalitionBits[coalition & (coalition - 1)]
                        | playerBits[Integer.numberOfTrailingZeros(coalition)];
            }
            int known = coalitionBits[coalition];
            for (int output = 0; output < outputs; output++) {
                double mean = 0;
                for (int other = 0; other < backgroundLeaves.length; other++) {
                    int mixed = (leaf & known) | (backgroundLeaves[other] & ~known);
                    mean += backgroundShares[other] * weights[mixed * outputs + output];
                }
                values[coalition * outputs + output] = mean;
            }
        }
        return Coalitions.shapleyValues(values, playerBits.length);
    }
}
