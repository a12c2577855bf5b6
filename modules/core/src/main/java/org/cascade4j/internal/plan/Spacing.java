package org.cascade4j.internal.plan;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.forecast.SeriesLayout;

/** Finds the step of times that lie on a regular grid, such as days, weeks or months. */
public final class Spacing {
    /** Calendar months differ in length, but their dates never stray far from multiples of the mean. */
    private static final double HALF_MONTH = SeriesLayout.YEAR / 24;

    /** A time is on the grid if it is within this share of a step. */
    private static final double TOLERANCE = 0.17;

    private static final double MIN_SHARE_ON_GRID = 0.95;

    private Spacing() {}

    /** The different times, rising, without NaN. */
    public static double[] distinct(double[] times) {
        double[] sorted = times.clone();
        Arrays.sort(sorted);
        return IntStream.range(0, sorted.length)
                .filter(i -> !Double.isNaN(sorted[i]) && (i == 0 || sorted[i] != sorted[i - 1]))
                .mapToDouble(i -> sorted[i])
                .toArray();
    }

    /** The step of these {@link #distinct} times; empty if they have none. Dates are in days. */
    public static OptionalDouble of(double[] times, boolean dates) {
        if (times.length < 3) {
            return OptionalDouble.empty();
        }
        double[] gaps = IntStream.range(1, times.length)
                .mapToDouble(i -> times[i] - times[i - 1])
                .sorted()
                .toArray();
        double gap = gaps[gaps.length / 4];
        double months = Math.rint(gap / HALF_MONTH) * HALF_MONTH;
        double step = dates && months > 0 && misfit(times, months) < misfit(times, gap) ? months : gap;
        return misfit(times, step) <= TOLERANCE ? OptionalDouble.of(step) : OptionalDouble.empty();
    }

    /** How far from the grid through the latest time nearly all of them lie, in steps. */
    private static double misfit(double[] times, double step) {
        double[] offsets = Arrays.stream(times)
                .map(time -> (time - times[times.length - 1]) / step)
                .map(steps -> Math.abs(steps - Math.rint(steps)))
                .sorted()
                .toArray();
        return offsets[(int) (MIN_SHARE_ON_GRID * offsets.length)];
    }
}
