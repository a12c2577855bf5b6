package org.cascade4j.internal.model;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.internal.util.Vectors;

/**
 * Adds many {@link ObliviousTree}s to the sums of a tile of rows. It first turns each feature into its rank among the thresholds
 * that are tested on it, since the JIT compiler vectorises comparisons of ints alone. An instance belongs to one thread.
 */
public final class Forest {
    private final List<ObliviousTree> trees;

    /** For each feature: its different thresholds, rising, and each row's count of those below its value. */
    private final double[][] thresholds;

    private final int[][] ranks;

    /** [tree, test]: the threshold's place among its feature's. */
    private final int[][] places;

    private final int[] leaves;

    public Forest(List<ObliviousTree> trees, int features, int rows) {
        this.trees = trees;
        int[] counts = new int[features];
        for (ObliviousTree tree : trees) {
            for (int feature : tree.features()) {
                counts[feature]++;
            }
        }
        thresholds = new double[features][];
        Arrays.setAll(thresholds, feature -> new double[counts[feature]]);
        for (ObliviousTree tree : trees) {
            for (int test = 0; test < tree.features().length; test++) {
                int feature = tree.features()[test];
                thresholds[feature][--counts[feature]] = tree.thresholds()[test] + 0.0;
            }
        }
        ranks = new int[features][];
        for (int feature = 0; feature < features; feature++) {
            thresholds[feature] = sortedDistinct(thresholds[feature]);
            ranks[feature] = new int[thresholds[feature].length == 0 ? 0 : rows];
        }
        places = trees.stream().map(this::places).toArray(int[][]::new);
        leaves = new int[rows];
    }

    private static double[] sortedDistinct(double[] values) {
        Arrays.sort(values);
        int count = 0;
        for (double value : values) {
            if (count == 0 || value > values[count - 1]) {
                values[count++] = value;
            }
        }
        return Arrays.copyOf(values, count);
    }

    private int[] places(ObliviousTree tree) {
        int[] own = new int[tree.features().length];
        for (int test = 0; test < own.length; test++) {
            own[test] = Vectors.countBelow(thresholds[tree.features()[test]], tree.thresholds()[test]);
        }
        return own;
    }

    /** The tile is [features, rows], and the sums are [outputs, rows]. */
    public void addTo(double[][] tile, double[][] sums) {
        for (int feature = 0; feature < ranks.length; feature++) {
            Vectors.countBelow(thresholds[feature], tile[feature], ranks[feature]);
        }
        for (int index = 0; index < places.length; index++) {
            ObliviousTree tree = trees.get(index);
            Arrays.fill(leaves, 0);
            for (int test = 0; test < places[index].length; test++) {
                mark(leaves, ranks[tree.features()[test]], places[index][test], test);
            }
            for (int output = 0; output < sums.length; output++) {
                add(sums[output], tree.weights(), sums.length, output);
            }
        }
    }

    private static void mark(int[] leaves, int[] ranks, int place, int test) {
        for (int row = 0; row < leaves.length; row++) {
            leaves[row] |= (place - ranks[row]) >>> 31 << test;
        }
    }

    private void add(double[] sums, float[] weights, int outputs, int output) {
        for (int row = 0; row < leaves.length; row++) {
            sums[row] += weights[leaves[row] * outputs + output];
        }
    }
}
