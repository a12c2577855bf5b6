package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.cascade4j.internal.util.Vectors;

/**
 * The least and the greatest that training lets each target be.
 *
 * @param maxExcess a target that lies further past its bound is taken for a mistake, and adds nothing to the total
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TargetBounds(double[] low, double[] high, double[] maxExcess) implements Serializable {
    static TargetBounds none(int targets) {
        return new TargetBounds(
                Vectors.filled(targets, Double.NEGATIVE_INFINITY),
                Vectors.filled(targets, Double.POSITIVE_INFINITY),
                new double[targets]);
    }

    public boolean holdAnyIn() {
        return DoubleStream.concat(Arrays.stream(low), Arrays.stream(high)).anyMatch(Double::isFinite);
    }

    /** What a target has past its bound, unless it is a mistake. */
    public double excess(int target, double value) {
        double excess = value - clamp(target, value);
        return Math.abs(excess) <= maxExcess[target] ? excess : 0;
    }

    public double clamp(int target, double value) {
        return Math.max(low[target], Math.min(value, high[target]));
    }
}
