package org.cascade4j.tabular.internal.score;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.tabular.metrics.CalibrationBin;

/** Predicted probabilities beside what happened, in ten ranges of equal width. */
final class CalibrationTally {
    private static final int BINS = 10;

    private final long[] rows = new long[BINS];
    private final double[] weights = new double[BINS];
    private final double[] predicted = new double[BINS];
    private final double[] observed = new double[BINS];

    void add(double probability, boolean happened, double weight) {
        int bin = Math.min((int) (probability * BINS), BINS - 1);
        rows[bin]++;
        weights[bin] += weight;
        predicted[bin] += weight * probability;
        observed[bin] += happened ? weight : 0;
    }

    /** The ranges that have rows. */
    List<CalibrationBin> bins() {
        return IntStream.range(0, BINS)
                .filter(bin -> rows[bin] > 0)
                .mapToObj(bin -> new CalibrationBin(
                        (double) bin / BINS,
                        (bin + 1.0) / BINS,
                        rows[bin],
                        predicted[bin] / weights[bin],
                        observed[bin] / weights[bin]))
                .toList();
    }

    double expectedError() {
        return IntStream.range(0, BINS)
                        .mapToDouble(bin -> Math.abs(predicted[bin] - observed[bin]))
                        .sum()
                / Arrays.stream(weights).sum();
    }
}
