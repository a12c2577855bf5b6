package org.cascade4j.internal.model.forecast;

import java.io.Serializable;
import java.util.List;

/**
 * A straight line in one column, which is flat outside two bounds. The network holds it as an input with only direct connections.
 *
 * @param origin the value at which it adds nothing
 * @param slopes for each target, in its own units, or in its logarithm's where the outputs are logarithms
 */
public record Trend(int column, double from, double to, double origin, List<Double> slopes) implements Serializable {
    public Trend {
        slopes = List.copyOf(slopes);
        if (column < 0 || !(from < to)) {
            throw new IllegalArgumentException("a trend needs a column and rising bounds");
        }
    }

    /** What it adds to a target where its column has this value. */
    public double at(int target, double value) {
        return Double.isNaN(value) ? 0 : slopes.get(target) * (Math.max(from, Math.min(value, to)) - origin);
    }
}
