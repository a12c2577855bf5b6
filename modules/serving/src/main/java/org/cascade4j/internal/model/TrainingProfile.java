package org.cascade4j.internal.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a model remembers of its training rows, apart from what it learned.
 *
 * @param ranges one for each column that it reads
 * @param baseline the best constant prediction, for an exposure of 1; empty if it is not known
 * @param weightColumn the column of the rows' weights
 * @param exposureColumn the input that multiplies the prediction
 * @param groupColumn the column whose rows were kept together in every split
 * @param timeColumn the column whose latest rows were validated on
 * @param classWeighted whether classes were weighted, which shifts the probabilities
 */
public record TrainingProfile(
        List<ColumnRange> ranges,
        List<Double> baseline,
        @Nullable String weightColumn,
        @Nullable String exposureColumn,
        @Nullable String groupColumn,
        @Nullable String timeColumn,
        boolean classWeighted)
        implements Serializable {
    /** A column's least and greatest value, which are infinite if they are not known, and whether it had gaps. */
    public record ColumnRange(double min, double max, boolean hadMissing) implements Serializable {
        public ColumnRange union(ColumnRange other) {
            return new ColumnRange(Math.min(min, other.min), Math.max(max, other.max), hadMissing || other.hadMissing);
        }

        public static ColumnRange unknown(boolean hadMissing) {
            return new ColumnRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, hadMissing);
        }
    }

    public TrainingProfile {
        ranges = List.copyOf(ranges);
        baseline = List.copyOf(baseline);
    }

    public TrainingProfile withRanges(List<ColumnRange> others) {
        return new TrainingProfile(
                others, baseline, weightColumn, exposureColumn, groupColumn, timeColumn, classWeighted);
    }

    /** The profile of a model that was trained without one. */
    public static TrainingProfile of(List<ColumnRange> ranges) {
        return new TrainingProfile(ranges, List.of(), null, null, null, null, false);
    }
}
