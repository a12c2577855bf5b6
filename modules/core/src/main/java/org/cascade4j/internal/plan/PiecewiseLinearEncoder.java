package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;

/**
 * The piecewise-linear encoding of numbers (Gorishniy, Rubachev and Babenko 2022): beside a column's own value, one
 * input for each of its bins, which rises across that bin. It lets a few units follow a column's steps and kinks, as a
 * tree does.
 */
final class PiecewiseLinearEncoder {
    static final int DEFAULT_BINS = 20;
    private static final int MIN_BINS = 3;
    private static final int MAX_RAMPS = 400;
    private static final long MAX_CELLS = 20_000_000;
    private static final int SAMPLE_CELLS = 2_000_000;

    /** What a ramp rises by under the papers' algorithms. */
    static final double PAPER_HEIGHT = 0.5;

    private static final double ROWS_FOR_FULL_HEIGHT = 100_000;
    private static final double BINS_PER_ROOT = 0.25;

    private PiecewiseLinearEncoder() {}

    /**
     * What a ramp rises by under auto, which is 1 on a long table. A low ramp is learned slowly, so with few rows a network stays nearly
     * smooth, and leaves sharp steps to the trees.
     */
    static double height(int rows) {
        return Math.min(1, Math.sqrt(rows / ROWS_FOR_FULL_HEIGHT));
    }

    /** As many bins as the table's size affords; none for a table too large or too wide. */
    static int affordableBins(int numbers, int rows) {
        long numeric = Math.max(1, numbers);
        long bins = Math.min(
                Math.min(DEFAULT_BINS, (long) (BINS_PER_ROOT * Math.sqrt(rows))),
                Math.min(MAX_RAMPS, MAX_CELLS / rows) / numeric);
        return bins < MIN_BINS ? 0 : (int) bins;
    }

    /** The ramps of some features, from evenly spaced rows. */
    static List<ScaledInput> learn(Rows train, List<Integer> features, int bins, double height) {
        if (bins < 2) {
            return List.of();
        }
        double[][] sample = SelectedRows.sample(train, Math.max(100 * bins, SAMPLE_CELLS / train.inputs()))
                .inputColumns();
        return Parallel.map(features.size(), i -> ramps(features.get(i), sample[features.get(i)], bins, height))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<ScaledInput> ramps(int feature, double[] values, int bins, double height) {
        Arrays.sort(values);
        double[] knots = knots(values, bins);
        List<ScaledInput> ramps = new ArrayList<>();
        for (int bin = 0; knots.length > 2 && bin < knots.length - 1; bin++) {
            double low = knots[bin];
            double high = knots[bin + 1];
            double rise = 0;
            for (double value : values) {
                rise += (value < low ? low : value > high ? high : value) - low;
            }
            ramps.add(
                    new ScaledInput(feature, low, high, new Scale(low + rise / values.length, (high - low) / height)));
        }
        return ramps;
    }

    /** Quantiles in which no value counts for more than one bin, so that a column of mostly zeros still gets several. */
    private static double[] knots(double[] sorted, int bins) {
        int cap = Math.max(1, sorted.length / bins);
        double[] thinned = IntStream.range(0, sorted.length)
                .filter(i -> i < cap || sorted[i - cap] != sorted[i])
                .mapToDouble(i -> sorted[i])
                .toArray();
        int count = Math.max(2, Math.min(bins, 2 * thinned.length / cap));
        return IntStream.rangeClosed(0, count)
                .mapToDouble(knot -> thinned[(int) ((long) knot * (thinned.length - 1) / count)] + 0.0)
                .distinct()
                .toArray();
    }
}
