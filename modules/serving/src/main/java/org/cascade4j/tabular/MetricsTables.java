package org.cascade4j.tabular;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.metrics.CalibrationBin;
import org.cascade4j.tabular.metrics.ClassMetrics;
import org.cascade4j.tabular.metrics.Decisions;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.metrics.Metrics;
import org.cascade4j.tabular.metrics.OperatingPoint;
import org.jspecify.annotations.Nullable;

/** {@link Metrics} as tables for people. */
final class MetricsTables {
    private static final int DIGITS = 4;
    private static final int MAX_CLASSES_ACROSS = 40;
    private static final Set<Metric> NOT_SHOWN = EnumSet.of(Metric.SQUARED_ERROR_PERCENT, Metric.CALIBRATION_ERROR);

    private MetricsTables() {}

    /** A line for each entry, and a column for each figure that some entry has. */
    static TextTable figures(String title, Map<String, Metrics> lines) {
        List<Metric> shown = lines.values().stream()
                .flatMap(metrics -> metrics.values().keySet().stream())
                .filter(metric -> !NOT_SHOWN.contains(metric))
                .distinct()
                .sorted()
                .toList();
        TextTable table =
                new TextTable(1, cells(Stream.of(title, "rows"), shown.stream().map(Metric::title)));
        lines.forEach((name, metrics) -> table.add(cells(
                Stream.of(name, Long.toString(metrics.rows())),
                shown.stream().map(metric -> figure(withoutRoundingError(metric, metrics))))));
        return table;
    }

    /** A constant's R² is 1 less a ratio of two sums that are equal but for rounding. */
    private static @Nullable Double withoutRoundingError(Metric metric, Metrics metrics) {
        return metric == Metric.R2 && Math.abs(metrics.r2()) < 1e-9
                ? Double.valueOf(0)
                : metrics.values().get(metric);
    }

    /** The tables of one class target, each after an empty line; nothing for a target of values. */
    static String classDetails(String target, Metrics metrics) {
        if (metrics.classes().isEmpty()) {
            return "";
        }
        Decisions decisions = metrics.decisions();
        return "\n" + rates(target, metrics).text()
                + (metrics.classes().size() > MAX_CLASSES_ACROSS
                        ? "\nThe confusion matrix is too wide to print.\n"
                        : "\nConfusion matrix, in rows:\n" + confusion(metrics).text())
                + (decisions == null
                        ? ""
                        : "\nThresholds on the probability of " + Words.quote(decisions.positiveClass()) + ":\n"
                                + thresholds(decisions).text())
                + "\nCalibration (expected error " + figure(metrics.get(Metric.CALIBRATION_ERROR)) + ")"
                + (metrics.classes().size() > 2 ? ", of the likeliest class" : "") + ":\n"
                + calibration(metrics).text();
    }

    private static TextTable rates(String target, Metrics metrics) {
        TextTable table = new TextTable(1, List.of(target, "rows", "precision", "recall"));
        for (ClassMetrics each : metrics.classes()) {
            table.add(
                    List.of(each.label(), Long.toString(each.rows()), figure(each.precision()), figure(each.recall())));
        }
        return table;
    }

    private static TextTable confusion(Metrics metrics) {
        List<String> labels =
                metrics.classes().stream().map(ClassMetrics::label).toList();
        TextTable table = new TextTable(1, cells(Stream.of("actual \\ predicted"), labels.stream()));
        for (int actual = 0; actual < labels.size(); actual++) {
            table.add(cells(
                    Stream.of(labels.get(actual)),
                    metrics.confusion().get(actual).stream().map(String::valueOf)));
        }
        return table;
    }

    private static TextTable thresholds(Decisions decisions) {
        TextTable table = new TextTable(0, List.of("threshold", "flagged", "precision", "recall", "F1", "lift"));
        for (OperatingPoint point : decisions.thresholds()) {
            table.add(List.of(
                    figure(point.threshold()),
                    fixed(point.flagged()),
                    fixed(point.precision()),
                    fixed(point.recall()),
                    fixed(point.f1()),
                    fixed(point.lift())));
        }
        return table;
    }

    private static TextTable calibration(Metrics metrics) {
        TextTable table = new TextTable(1, List.of("probability", "rows", "predicted", "observed"));
        for (CalibrationBin bin : metrics.calibration()) {
            table.add(List.of(
                    bin.low() + " to " + bin.high(),
                    Long.toString(bin.rows()),
                    fixed(bin.predicted()),
                    fixed(bin.observed())));
        }
        return table;
    }

    private static List<String> cells(Stream<String> first, Stream<String> rest) {
        return Stream.concat(first, rest).toList();
    }

    private static String figure(@Nullable Double value) {
        return TextTable.figure(value, DIGITS);
    }

    private static String fixed(@Nullable Double share) {
        return share == null ? "" : String.format(Locale.ROOT, "%.3f", share);
    }
}
