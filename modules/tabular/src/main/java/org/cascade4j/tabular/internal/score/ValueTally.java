package org.cascade4j.tabular.internal.score;

import java.util.List;
import java.util.Map;
import org.cascade4j.spi.data.Moments;
import org.jspecify.annotations.Nullable;

/** The errors of one regression target. */
final class ValueTally {
    private final Moments actual = new Moments();
    private double squared;
    private double absolute;

    void add(double predicted, double value) {
        actual.add(value, 1);
        squared += (predicted - value) * (predicted - value);
        absolute += Math.abs(predicted - value);
    }

    /** The measures over all these targets together. */
    static Metrics metrics(long rows, List<ValueTally> tallies, @Nullable Map<String, Metrics> each) {
        double cells = (double) rows * tallies.size();
        double squared =
                tallies.stream().mapToDouble(errorSums -> errorSums.squared).sum();
        double absolute =
                tallies.stream().mapToDouble(errorSums -> errorSums.absolute).sum();
        Double fvu = Metrics.ratio(
                squared,
                tallies.stream()
                        .mapToDouble(errorSums -> errorSums.actual.squares())
                        .sum());
        return new Metrics(
                rows,
                null,
                null,
                null,
                Math.sqrt(squared / cells),
                absolute / cells,
                fvu,
                fvu == null ? null : 1 - fvu,
                100 * squared / cells,
                null,
                null,
                each);
    }
}
