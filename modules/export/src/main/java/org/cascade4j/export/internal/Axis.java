package org.cascade4j.export.internal;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A chart's axis: a range of values, on a linear or a logarithmic scale. */
public record Axis(String title, double min, double max, boolean logarithmic) {
    /** A linear axis that spans the values. */
    public static Axis linear(String title, DoubleStream values) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        double margin = range.getMin() == range.getMax()
                ? Math.max(1, Math.abs(range.getMin()) / 10)
                : 0.03 * (range.getMax() - range.getMin());
        return new Axis(title, range.getMin() - margin, range.getMax() + margin, false);
    }

    /** A logarithmic axis if the values are positive and span more than a factor of 20, and otherwise a linear one. */
    public static Axis fitting(String title, double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        return range.getMin() > 0 && range.getMax() > 20 * range.getMin()
                ? new Axis(title, range.getMin() / 1.3, range.getMax() * 1.3, true)
                : linear(title, Arrays.stream(values));
    }

    /** From 0 at the least to 1 at the most. */
    double share(double value) {
        return logarithmic ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min);
    }

    /** The value at this share of a linear axis. */
    double at(double share) {
        return min + share * (max - min);
    }

    /** Round values to mark, at least this far apart. */
    double[] ticks(double finest) {
        if (logarithmic) {
            int first = (int) Math.ceil(Math.log10(min));
            int last = (int) Math.floor(Math.log10(max));
            return IntStream.iterate(first, power -> power <= last, power -> power + 1 + (last - first) / 8)
                    .mapToDouble(power -> Math.pow(10, power))
                    .toArray();
        }
        double rough = Math.max(finest, (max - min) / 7);
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(size -> size >= rough)
                .findFirst()
                .orElseThrow();
        return LongStream.rangeClosed((long) Math.ceil(min / step), (long) Math.floor(max / step))
                .mapToDouble(index -> (double) index * step)
                .toArray();
    }
}
