package org.cascade4j.internal.model.sparse;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A linear layer on a sparse cell. A score is its offset plus each entry's value times its key's weight. The arrays must not be changed.
 *
 * @param keys rising. Any other key has no weight
 * @param weights [keys, scores]
 */
@SuppressWarnings("ArrayRecordComponent") // Read for every row.
public record SparseWeights(SparseFormat format, int[] keys, float[] weights, double[] offsets)
        implements Serializable {
    /** A wild value must not make a score, or its square, infinite. */
    private static final double MAX_TERM = 1e30;

    public SparseWeights {
        if (offsets.length == 0
                || weights.length != (long) keys.length * offsets.length
                || IntStream.range(1, keys.length).anyMatch(i -> keys[i] <= keys[i - 1])) {
            throw new IllegalArgumentException("a sparse layer needs rising keys, and a weight of each to every score");
        }
    }

    /** The number of scores. */
    public int width() {
        return offsets.length;
    }

    /** As {@link SparseFormat#vector}, it refuses a malformed pair. */
    public double[] scores(String cell) {
        return scores(format.vector(format.split(cell)));
    }

    public double[] scores(SparseVector cell) {
        double[] scores = offsets.clone();
        for (int i = 0; i < cell.keys().length; i++) {
            int found = Arrays.binarySearch(keys, cell.keys()[i]);
            for (int score = 0; found >= 0 && score < scores.length; score++) {
                double term = cell.values()[i] * weights[found * scores.length + score];
                scores[score] += Math.max(-MAX_TERM, Math.min(term, MAX_TERM));
            }
        }
        return scores;
    }
}
