package org.cascade4j.spi.engine;

import java.io.Serializable;
import java.util.Arrays;

/**
 * The output deltas e of some rows, each counted by its weight.
 *
 * @param means ē, for each output
 * @param squares Q = Σe²
 * @param weight of the rows
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DeltaMoments(double[] means, double squares, double weight) implements Serializable {
    /** Those of no rows. */
    public static final DeltaMoments NONE = new DeltaMoments(new double[0], 0, 0);

    /** Those of both sets of rows together. */
    public DeltaMoments plus(DeltaMoments other) {
        if (weight == 0 || other.weight == 0) {
            return weight == 0 ? other : this;
        }
        double total = weight + other.weight;
        double[] joint = new double[means.length];
        Arrays.setAll(joint, output -> (weight * means[output] + other.weight * other.means[output]) / total);
        return new DeltaMoments(joint, squares + other.squares, total);
    }

    /** 1/Q, or 0 if nothing is left to fit. */
    public double scale() {
        return squares > Float.MIN_NORMAL ? 1 / squares : 0;
    }
}
