package org.cascade4j.tabular.metrics;

import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How well a model did on some rows. Every figure honours the rows' weights, and every count is of rows. With several
 * targets, each has its own entry in {@code targets}, and the figures here are over all of them.
 *
 * @param rows the number of rows that were measured
 * @param values the figures that apply and are defined
 * @param classes each class's precision and recall; empty for values
 * @param confusion the number of rows by actual class and then by predicted class; empty for values
 * @param calibration of the positive class's probability or, past two classes, the likeliest's; empty for values
 * @param decisions null unless the target has two classes and the rows have both
 * @param targets by name; empty for a model of one target
 */
public record Metrics(
        long rows,
        Map<Metric, Double> values,
        List<ClassMetrics> classes,
        List<List<Long>> confusion,
        List<CalibrationBin> calibration,
        @Nullable Decisions decisions,
        Map<String, Metrics> targets) {
    /** Copies the collections, and drops figures that are NaN. */
    public Metrics {
        Map<Metric, Double> defined = new EnumMap<>(Metric.class);
        defined.putAll(values);
        defined.values().removeIf(value -> value.isNaN());
        values = Collections.unmodifiableMap(defined);
        classes = List.copyOf(classes);
        confusion = confusion.stream().map(List::copyOf).toList();
        calibration = List.copyOf(calibration);
        targets = Collections.unmodifiableMap(new LinkedHashMap<>(targets));
    }

    /** Metrics that have only figures, and perhaps each target's own. */
    public Metrics(long rows, Map<Metric, Double> values, Map<String, Metrics> targets) {
        this(rows, values, List.of(), List.of(), List.of(), null, targets);
    }

    /** Returns a figure, or NaN where it does not apply or is not defined. */
    public double get(Metric metric) {
        return values.getOrDefault(metric, Double.NaN);
    }

    /** Returns {@link Metric#ERROR_RATE}, or NaN. */
    public double errorRate() {
        return get(Metric.ERROR_RATE);
    }

    /** Returns {@link Metric#LOG_LOSS}, or NaN. */
    public double logLoss() {
        return get(Metric.LOG_LOSS);
    }

    /** Returns {@link Metric#AUC}, or NaN. */
    public double auc() {
        return get(Metric.AUC);
    }

    /** Returns {@link Metric#RMSE}, or NaN. */
    public double rmse() {
        return get(Metric.RMSE);
    }

    /** Returns {@link Metric#MAE}, or NaN. */
    public double mae() {
        return get(Metric.MAE);
    }

    /** Returns {@link Metric#R2}, or NaN. */
    public double r2() {
        return get(Metric.R2);
    }
}
