package org.cascade4j.export.internal.svg;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.cascade4j.tabular.internal.display.TextTable;

/** A chart's axis: a range of values, on a linear or a logarithmic scale, and the ones to mark. */
public record Axis(String title, double min, double max, boolean logarithmic, List<Tick> ticks) {
    private static final int MAX_TICKS = 7;
    private static final int MAX_DATE_TICKS = 4;
    private static final double DAYS_PER_MONTH = 30.4;
    private static final double MARGIN = 0.03;

    /** A marked value. */
    public record Tick(double value, String label) {}

    /** A linear axis that spans the values. If they are all whole, so are its ticks. */
    public static Axis linear(String title, DoubleStream values) {
        double[] all = values.toArray();
        DoubleSummaryStatistics range = Arrays.stream(all).summaryStatistics();
        double width = range.getMax() - range.getMin();
        double size = Math.abs(range.getMax());
        double margin = width > 1e-9 * size && width > 1e-300 ? MARGIN * width : Math.max(1, size / 10);
        double min = range.getMin() - margin;
        double max = range.getMax() + margin;
        boolean whole = Arrays.stream(all).allMatch(value -> value == Math.rint(value));
        return new Axis(title, min, max, false, numbered(roundValues(min, max, whole ? 1 : 0, MAX_TICKS)));
    }

    /** An axis from 0 to 1. */
    public static Axis shares(String title) {
        return linear(title, DoubleStream.of(0, 0.5, 1));
    }

    /** A logarithmic axis if the values are positive and span more than a factor of 20, and otherwise a linear one. */
    public static Axis fitting(String title, DoubleStream values) {
        double[] all = values.toArray();
        DoubleSummaryStatistics range = Arrays.stream(all).summaryStatistics();
        return range.getMin() > 0 && range.getMax() > 20 * range.getMin()
                ? logarithmic(title, range.getMin() / 1.3, range.getMax() * 1.3)
                : linear(title, Arrays.stream(all));
    }

    private static Axis logarithmic(String title, double min, double max) {
        int first = (int) Math.floor(Math.log10(min));
        int last = (int) Math.floor(Math.log10(max));
        double[] factors = last - first <= 3 ? new double[] {1, 3} : new double[] {1};
        DoubleStream values = IntStream.iterate(first, power -> power <= last, power -> power + 1 + (last - first) / 8)
                .boxed()
                .flatMapToDouble(power -> Arrays.stream(factors).map(factor -> factor * Math.pow(10, power)))
                .filter(value -> value >= min && value <= max);
        return new Axis(title, min, max, true, numbered(values));
    }

    /** An axis of days since 1970, marked at the starts of months or years if it spans several. */
    public static Axis dates(String title, DoubleStream days) {
        Axis plain = linear(title, days);
        if (plain.max - plain.min < 3 * DAYS_PER_MONTH) {
            return plain.withTicks(roundValues(plain.min, plain.max, 1, MAX_DATE_TICKS)
                    .mapToObj(day ->
                            new Tick(day, LocalDate.ofEpochDay((long) day).toString()))
                    .toList());
        }
        double rough = (plain.max - plain.min) / DAYS_PER_MONTH / MAX_DATE_TICKS;
        long step = LongStream.of(1, 2, 3, 6)
                .filter(months -> months >= rough)
                .findFirst()
                .orElse(12 * (long) roundStep(rough / 12));
        long firstYear = LocalDate.ofEpochDay((long) plain.min).getYear();
        LocalDate january = LocalDate.of((int) (firstYear - Math.floorMod(firstYear, Math.max(1, step / 12))), 1, 1);
        return plain.withTicks(Stream.iterate(
                        january, day -> day.toEpochDay() <= plain.max, day -> day.plusMonths(step))
                .filter(day -> day.toEpochDay() >= plain.min)
                .map(day -> new Tick(
                        (double) day.toEpochDay(),
                        step < 12 ? YearMonth.from(day).toString() : Integer.toString(day.getYear())))
                .toList());
    }

    /** An axis with a label at each of 0, 1, 2 and so on. */
    public static Axis labelled(String title, List<String> labels) {
        return new Axis(
                title,
                -0.5,
                labels.size() - 0.5,
                false,
                IntStream.range(0, labels.size())
                        .mapToObj(index -> new Tick(index, labels.get(index)))
                        .toList());
    }

    private Axis withTicks(List<Tick> others) {
        return new Axis(title, min, max, logarithmic, others);
    }

    public Axis withTitle(String other) {
        return new Axis(other, min, max, logarithmic, ticks);
    }

    /** From 0 at the minimum to 1 at the maximum. */
    public double share(double value) {
        return logarithmic ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min);
    }

    /** The value at this share of a linear axis. */
    public double at(double share) {
        return min + share * (max - min);
    }

    private static DoubleStream roundValues(double min, double max, double minStep, int maxCount) {
        double step = roundStep(Math.max(minStep, (max - min) / maxCount));
        return LongStream.rangeClosed((long) Math.ceil(min / step), (long) Math.floor(max / step))
                .mapToDouble(index -> (double) index * step);
    }

    /** The least 1, 2 or 5 times a power of ten that is at least this. */
    private static double roundStep(double rough) {
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        return DoubleStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(size -> size >= rough)
                .findFirst()
                .orElse(10 * power);
    }

    /** Thousands and millions are shortened if every tick can be. */
    private static List<Tick> numbered(DoubleStream values) {
        double[] all = values.toArray();
        double largest = Arrays.stream(all).map(Math::abs).max().orElse(0);
        double unit = largest >= 1e6 && Arrays.stream(all).allMatch(value -> value % 1e5 == 0) && largest < 1e10
                ? 1e6
                : largest >= 1e4 && largest < 1e7 && Arrays.stream(all).allMatch(value -> value % 1e3 == 0) ? 1e3 : 1;
        return Arrays.stream(all)
                .mapToObj(value -> new Tick(
                        value,
                        TextTable.figure(value / unit, 6) + (value == 0 || unit == 1 ? "" : unit == 1e3 ? "k" : "M")))
                .toList();
    }
}
