package org.cascade4j.tabular.internal.store;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.internal.model.forecast.BacktestErrors;
import org.cascade4j.internal.model.forecast.DistributionShift;
import org.cascade4j.internal.model.forecast.Extrapolation;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.model.forecast.Regressor;
import org.cascade4j.internal.model.forecast.Series;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.forecast.TargetScale;
import org.cascade4j.internal.model.forecast.Trend;
import org.jspecify.annotations.Nullable;

/** An {@link Extrapolation} as files hold it. Its small records are stored as they are. */
record StoredExtrapolation(List<Trend> trends, List<StoredShift> shifts, List<StoredForecaster> forecasters) {
    record StoredErrors(double power, PackedNumbers sizes) {
        static StoredErrors of(BacktestErrors errors) {
            return new StoredErrors(errors.power(), PackedNumbers.of(errors.sizes()));
        }

        BacktestErrors toErrors() {
            return new BacktestErrors(power, sizes.doubles());
        }
    }

    record StoredShift(
            int column, @Nullable Double after, double step, List<StoredErrors> errors, List<Double> levelPowers) {
        static StoredShift of(DistributionShift shift) {
            return new StoredShift(
                    shift.column(),
                    Double.isNaN(shift.after()) ? null : shift.after(),
                    shift.step(),
                    shift.errors().stream().map(StoredErrors::of).toList(),
                    shift.levelPowers());
        }

        DistributionShift toShift() {
            return new DistributionShift(
                    column,
                    after == null ? Double.NaN : after,
                    step,
                    errors.stream().map(StoredErrors::toErrors).toList(),
                    levelPowers);
        }
    }

    record StoredSeries(
            List<Double> key,
            int last,
            double level,
            double slope,
            double dampedSlope,
            double noise,
            PackedNumbers seasons,
            PackedNumbers values,
            PackedNumbers effects) {
        static StoredSeries of(List<Double> key, Series series) {
            return new StoredSeries(
                    key,
                    series.last(),
                    series.level(),
                    series.slope(),
                    series.dampedSlope(),
                    series.noise(),
                    PackedNumbers.of(series.seasons()),
                    PackedNumbers.of(series.values()),
                    PackedNumbers.of(series.effects()));
        }

        Series toSeries() {
            return new Series(
                    last, level, slope, dampedSlope, noise, seasons.doubles(), values.doubles(), effects.doubles());
        }
    }

    record StoredForecaster(
            SeriesLayout layout,
            TargetScale scale,
            List<Regressor> regressors,
            int span,
            double weight,
            StoredErrors errors,
            double errorFactor,
            List<StoredSeries> series) {
        static StoredForecaster of(Forecaster each) {
            return new StoredForecaster(
                    each.layout(),
                    each.scale(),
                    each.regressors(),
                    each.span(),
                    each.weight(),
                    StoredErrors.of(each.errors()),
                    each.errorFactor(),
                    each.series().entrySet().stream()
                            .map(entry -> StoredSeries.of(entry.getKey(), entry.getValue()))
                            .toList());
        }

        Forecaster toForecaster() {
            Map<List<Double>, Series> byKey = new LinkedHashMap<>();
            series.forEach(each -> byKey.put(List.copyOf(each.key()), each.toSeries()));
            return new Forecaster(layout, scale, regressors, span, weight, errors.toErrors(), errorFactor, byKey);
        }
    }

    static StoredExtrapolation of(Extrapolation all) {
        return new StoredExtrapolation(
                all.trends(),
                all.shifts().stream().map(StoredShift::of).toList(),
                all.forecasters().stream().map(StoredForecaster::of).toList());
    }

    Extrapolation toExtrapolation() {
        return new Extrapolation(
                trends,
                shifts.stream().map(StoredShift::toShift).toList(),
                forecasters.stream().map(StoredForecaster::toForecaster).toList());
    }
}
