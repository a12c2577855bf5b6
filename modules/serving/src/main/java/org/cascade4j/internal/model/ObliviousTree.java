package org.cascade4j.internal.model;

import java.io.Serializable;

/**
 * An oblivious decision tree, whose nodes at one depth all make the same test. Each leaf has a weight for each output. The arrays must not be changed.
 *
 * @param features the feature of each test
 * @param thresholds test d sets bit d of a row's leaf if its feature is above its threshold
 * @param weights [2^tests, outputs]
 */
@SuppressWarnings("ArrayRecordComponent") // Read for every row.
public record ObliviousTree(int[] features, double[] thresholds, float[] weights) implements Serializable {
    public ObliviousTree {
        if (features.length != thresholds.length
                || features.length > 16
                || weights.length == 0
                || weights.length % (1 << features.length) != 0) {
            throw new IllegalArgumentException(
                    "a boosted tree needs a threshold for each test and weights for each leaf");
        }
    }

    public int outputs() {
        return weights.length >> features.length;
    }

    /** The same tree with its weights multiplied. */
    public ObliviousTree times(double factor) {
        float[] scaled = new float[weights.length];
        for (int i = 0; i < scaled.length; i++) {
            scaled[i] = (float) (factor * weights[i]);
        }
        return new ObliviousTree(features, thresholds, scaled);
    }

    /** Adds one row's leaf weights to the outputs' sums. */
    public void addTo(double[] row, double[] sums) {
        int leaf = 0;
        for (int test = 0; test < features.length; test++) {
            leaf |= isAbove(row[features[test]], thresholds[test]) << test;
        }
        for (int output = 0; output < sums.length; output++) {
            sums[output] += weights[leaf * sums.length + output];
        }
    }

    /** 1 or 0, from the sign of the difference, since a branch on a test would be mispredicted half the time. */
    private static int isAbove(double value, double threshold) {
        return (int) (Double.doubleToRawLongBits((threshold + 0.0) - value) >>> 63);
    }
}
