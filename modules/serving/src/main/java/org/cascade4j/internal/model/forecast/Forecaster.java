package org.cascade4j.internal.model.forecast;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries one target's series on past their last values: a level, a slope, seasons, and the linear effects of other columns.
 *
 * @param span the steps of the longest history
 * @param weight of its forecast in a prediction; the cascade has the rest
 * @param errors of its forecasts, over each series' noise
 * @param errorFactor the predictions' errors over those
 * @param series by the values of the key columns
 * @param cycles the layout's, which every forecast needs
 */
public record Forecaster(
        SeriesLayout layout,
        TargetScale scale,
        List<Regressor> regressors,
        int span,
        double weight,
        BacktestErrors errors,
        double errorFactor,
        Map<List<Double>, Series> series,
        List<SeriesLayout.Cycle> cycles) {

    public Forecaster(
            SeriesLayout layout,
            TargetScale scale,
            List<Regressor> regressors,
            int span,
            double weight,
            BacktestErrors errors,
            double errorFactor,
            Map<List<Double>, Series> series) {
        this(layout, scale, regressors, span, weight, errors, errorFactor, series, layout.cycles());
    }

    public Forecaster {
        regressors = List.copyOf(regressors);
        series = Collections.unmodifiableMap(new LinkedHashMap<>(series));
        int slots = cycles.stream().mapToInt(SeriesLayout.Cycle::slots).sum();
        if (!(weight >= 0 && weight <= 1)
                || series.values().stream().anyMatch(each -> each.seasons().length != slots)) {
            throw new IllegalArgumentException("series need a weight from 0 to 1, and an effect for each season");
        }
    }

    public Forecaster blended(double ownWeight, double factor) {
        return new Forecaster(layout, scale, regressors, span, ownWeight, errors, factor, series);
    }

    /** The series that a row continues; null if it is of no known one, or not later than its last value. */
    public @Nullable Series continuedBy(double[] row) {
        Series known = series.get(layout.keyOf(row));
        return known != null && layout.stepOf(row) > known.last() ? known : null;
    }

    /** The prediction for a row, given the cascade's. */
    public double predict(double[] row, double ofCascade) {
        Series own = continuedBy(row);
        if (own == null) {
            return ofCascade;
        }
        int step = layout.stepOf(row);
        double forecast = scale.undo(own.levelAfter(step - own.last(), span)
                + Series.seasonAt(cycles, own.seasons(), step)
                + Regressor.effect(regressors, row));
        double blend = weight * forecast + (1 - weight) * ofCascade;
        return scale.nonNegative() ? Math.max(0, blend) : blend;
    }

    /** The latest value of a row's series a whole number of years before it; NaN unless it continues one. */
    public double lastYear(double[] row) {
        Series own = continuedBy(row);
        return own == null ? Double.NaN : own.yearsBefore(layout.stepOf(row), layout.stepsPerYear());
    }

    /** Half the width of an interval on the smoothing's scale; NaN unless the row continues a series. */
    public double halfWidth(double[] row, double level) {
        Series own = continuedBy(row);
        return own == null
                ? Double.NaN
                : errorFactor * own.noise() * errors.halfWidth(level, layout.stepOf(row) - own.last());
    }

    /** The bounds of an interval round the prediction for a row that continues a series. */
    double[] bounds(double[] row, double prediction, double level) {
        double half = halfWidth(row, level);
        double centre = scale.apply(prediction);
        return new double[] {
            Math.min(prediction, scale.undo(centre - half)), Math.max(prediction, scale.undo(centre + half))
        };
    }
}
