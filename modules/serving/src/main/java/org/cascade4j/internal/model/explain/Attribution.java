package org.cascade4j.internal.model.explain;

import java.util.Arrays;

/**
 * One prediction as a base and a contribution from each column, on a {@link ContributionScale}.
 *
 * @param classIndex the class whose log odds these are, or {@link #NO_CLASS} for a value
 * @param base what the model gives for the background, before it knows any of this row's columns
 */
@SuppressWarnings("ArrayRecordComponent") // Made for every row, and the caller's own.
public record Attribution(int classIndex, double base, double[] contributions) {
    public static final int NO_CLASS = -1;

    /** The prediction, on the contributions' scale. */
    public double total() {
        return base + Arrays.stream(contributions).sum();
    }
}
