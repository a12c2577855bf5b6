package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.util.Vectors;

/**
 * The least and the greatest that training lets each target be.
 *
 * @param maxExcess a target that lies further past its bound is taken for a mistake, and adds nothing to the total
 * @param steps what such targets add instead, where an input explains them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TargetBounds(double[] low, double[] high, double[] maxExcess, List<Step> steps) implements Serializable {
    /** What a target gains where a column is above a threshold, or else where it is not. */
    public record Step(int target, int column, double threshold, boolean above, double height) implements Serializable {
        /** As a tree on a model's features, if they have the column. */
        public Optional<ObliviousTree> asTree(Preprocessor preprocessor) {
            int feature = Encoding.firstFeatureOf(preprocessor.encoders(), column);
            if (feature < 0) {
                return Optional.empty();
            }
            TargetCoding coding = preprocessor.targets();
            float[] weights = new float[2 * coding.outputs()];
            weights[(above ? coding.outputs() : 0) + target] =
                    (float) (height / coding.scales().get(target).divisor());
            return Optional.of(new ObliviousTree(new int[] {feature}, new double[] {threshold}, weights));
        }
    }

    static TargetBounds none(int targets) {
        return new TargetBounds(
                Vectors.filled(targets, Double.NEGATIVE_INFINITY),
                Vectors.filled(targets, Double.POSITIVE_INFINITY),
                new double[targets],
                new ArrayList<>());
    }

    public boolean holdAnyIn() {
        return DoubleStream.concat(Arrays.stream(low), Arrays.stream(high)).anyMatch(Double::isFinite);
    }

    /** What a target has past its bound, unless it is a mistake. */
    public double excess(int target, double value) {
        double excess = value - clamp(target, value);
        return Math.abs(excess) <= maxExcess[target] ? excess : 0;
    }

    /** Whether a value is taken for a mistake that no step explains. */
    boolean isMistake(int target, double value) {
        return Math.abs(value - clamp(target, value)) > maxExcess[target]
                && steps.stream().noneMatch(step -> step.target() == target);
    }

    public double clamp(int target, double value) {
        return Math.max(low[target], Math.min(value, high[target]));
    }
}
