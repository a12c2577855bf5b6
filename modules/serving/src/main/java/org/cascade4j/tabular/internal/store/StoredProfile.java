package org.cascade4j.tabular.internal.store;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.TrainingProfile;
import org.jspecify.annotations.Nullable;

/**
 * A {@link TrainingProfile} as files hold it.
 *
 * @param hadMissing the columns that had gaps
 */
record StoredProfile(
        PackedNumbers minima,
        PackedNumbers maxima,
        List<Integer> hadMissing,
        List<Double> baseline,
        @Nullable String weightColumn,
        @Nullable String exposureColumn,
        @Nullable String groupColumn,
        @Nullable String timeColumn,
        boolean classWeighted) {
    static StoredProfile of(TrainingProfile profile) {
        List<TrainingProfile.ColumnRange> ranges = profile.ranges();
        return new StoredProfile(
                PackedNumbers.of(ranges, TrainingProfile.ColumnRange::min),
                PackedNumbers.of(ranges, TrainingProfile.ColumnRange::max),
                IntStream.range(0, ranges.size())
                        .filter(column -> ranges.get(column).hadMissing())
                        .boxed()
                        .toList(),
                profile.baseline(),
                profile.weightColumn(),
                profile.exposureColumn(),
                profile.groupColumn(),
                profile.timeColumn(),
                profile.classWeighted());
    }

    TrainingProfile toProfile() {
        double[] min = minima.doubles();
        double[] max = maxima.doubles(min.length);
        Set<Integer> gaps = Set.copyOf(hadMissing);
        return new TrainingProfile(
                IntStream.range(0, min.length)
                        .mapToObj(column ->
                                new TrainingProfile.ColumnRange(min[column], max[column], gaps.contains(column)))
                        .toList(),
                baseline,
                weightColumn,
                exposureColumn,
                groupColumn,
                timeColumn,
                classWeighted);
    }
}
