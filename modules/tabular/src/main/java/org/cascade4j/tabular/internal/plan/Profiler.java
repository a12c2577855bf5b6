package org.cascade4j.tabular.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.cascade4j.Loss;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.TrainingProfile.ColumnRange;
import org.cascade4j.internal.plan.ColumnStatistics;
import org.cascade4j.internal.plan.InputStatistics;
import org.cascade4j.internal.util.Quantiles;
import org.cascade4j.tabular.internal.schema.BoundTarget;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.jspecify.annotations.Nullable;

/** Works out the parts of a {@link TrainingProfile} from the training rows. */
final class Profiler {
    private Profiler() {}

    /** Each column's range in these rows, and in those of an earlier model if there is one. */
    static List<ColumnRange> ranges(ParsedRows rows, int[] train, @Nullable TrainingProfile earlier) {
        List<ColumnRange> ranges = new ArrayList<>();
        List<ColumnStatistics> statistics = InputStatistics.ofNumbers(new SelectedRows(rows, train));
        for (int column = 0; column < rows.inputs(); column++) {
            ColumnRange start = earlier == null || column >= earlier.ranges().size()
                    ? new ColumnRange(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, false)
                    : earlier.ranges().get(column);
            ColumnStatistics own = statistics.get(column);
            ranges.add(start.union(
                    new ColumnRange(own.moments().min(), own.moments().max(), own.hasGaps())));
        }
        return ranges;
    }

    /**
     * The constant prediction of least loss: each class's share, or else the median, the quantile or the mean.
     *
     * @param exposure the index of that input, or -1; the mean is then for each unit of it
     */
    static List<Double> baseline(ParsedRows rows, int[] train, IntToDoubleFunction weights, int exposure, Loss loss) {
        double total = ParallelArrays.sum(
                train.length,
                i -> weights.applyAsDouble(train[i]) * (exposure < 0 ? 1 : rows.input(exposure, train[i])));
        List<Double> baseline = new ArrayList<>();
        for (BoundTarget target : rows.boundTargets()) {
            double[] values =
                    ParallelArrays.doubles(train.length, i -> target.values().applyAsDouble(train[i]));
            boolean classes = !target.target().classes().isEmpty();
            if (!classes && (loss.kind() == Loss.Kind.ABSOLUTE || loss.kind() == Loss.Kind.QUANTILE)) {
                double share = loss.kind() == Loss.Kind.QUANTILE ? loss.parameter() : 0.5;
                baseline.add(Quantiles.weighted(values, index -> weights.applyAsDouble(train[index]), share));
                continue;
            }
            double[] sums = new double[target.target().width()];
            for (int index = 0; index < train.length; index++) {
                sums[classes ? (int) values[index] : 0] +=
                        weights.applyAsDouble(train[index]) * (classes ? 1 : values[index]);
            }
            Arrays.stream(sums).forEach(sum -> baseline.add(sum / total));
        }
        return baseline;
    }
}
