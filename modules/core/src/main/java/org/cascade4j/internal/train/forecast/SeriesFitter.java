package org.cascade4j.internal.train.forecast;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.model.forecast.Regressor;
import org.cascade4j.internal.model.forecast.Series;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.forecast.TargetScale;
import org.cascade4j.internal.util.Vectors;

/** Makes one target's {@link Forecaster} from a table, or brings one up to date. */
final class SeriesFitter {
    /** The series that choose the constants have about this many steps together. */
    private static final int SAMPLE_STEPS = 100_000;

    /** Where a target can be 0, this share of a usual series' mean is added before its logarithm is taken. */
    private static final double SHIFT_SHARE = 0.1;

    private SeriesFitter() {}

    private record Candidate(TargetScale scale, List<Regressor> regressors, RollingOrigins backtest) {}

    /** With a weight of 1; empty if no series is long enough to be backtested. */
    static Optional<Forecaster> fit(Panel panel, SeriesLayout layout, int target) {
        List<List<Double>> keys = panel.keys();
        List<History> plain = histories(panel, keys, target, List.of());
        int span = span(plain);
        List<List<Double>> some = sample(keys, span);
        return scales(plain).stream()
                .map(scale -> {
                    List<Regressor> regressors = ColumnEffects.fit(panel, some, layout, target, scale);
                    return new Candidate(
                            scale,
                            regressors,
                            new RollingOrigins(histories(panel, some, target, regressors), layout, scale, span));
                })
                .filter(candidate -> candidate.backtest().isPossible())
                .min(Comparator.comparingDouble(
                        candidate -> candidate.backtest().loss()))
                .map(best -> forecaster(layout, best, keys, histories(panel, keys, target, best.regressors())));
    }

    /** With the rows of a later table, whose layout is given. The scale, the regressors and the weight stay as they are. */
    static Forecaster update(Forecaster before, Panel panel, SeriesLayout layout, int target) {
        int moved = (int) Math.round((layout.end() - before.layout().end()) / layout.spacing());
        Map<List<Double>, History> merged = new LinkedHashMap<>();
        before.series()
                .forEach((key, series) -> new History(
                                series.last() - moved,
                                series.values(),
                                Arrays.copyOf(series.effects(), series.values().length))
                        .between(Panel.firstStep(layout), 0)
                        .ifPresent(history -> merged.put(key, history)));
        panel.keys()
                .forEach(key ->
                        merged.merge(key, panel.historyOf(key, target, before.regressors()), History::overlaidWith));
        List<History> histories =
                merged.values().stream().map(History::withoutMistakes).toList();
        TargetScale scale = before.scale();
        double least = least(histories);
        if (least < 0 || (scale.logarithmic() && least + scale.shift() == 0)) {
            // The old scale cannot hold the new values. Effects on logarithms are lost with it only if those become
            // negative.
            scale = least < 0 ? new TargetScale(false, 0, false) : new TargetScale(true, shift(histories), true);
        }
        boolean keepsEffects = scale.logarithmic() == before.scale().logarithmic();
        histories.stream().filter(history -> !keepsEffects).forEach(history -> Arrays.fill(history.effects(), 0));
        RollingOrigins backtest =
                new RollingOrigins(sample(histories, span(histories)), layout, scale, span(histories));
        if (!backtest.isPossible()) {
            throw new InvalidInputException(
                    "the rows are so much later than the initial model's series that none goes on; train a new model");
        }
        return forecaster(
                        layout,
                        new Candidate(scale, keepsEffects ? before.regressors() : List.of(), backtest),
                        List.copyOf(merged.keySet()),
                        histories)
                .blended(before.weight(), before.errorFactor());
    }

    private static Forecaster forecaster(
            SeriesLayout layout, Candidate chosen, List<List<Double>> keys, List<History> histories) {
        int span = span(histories);
        Smoothing smoothing = new Smoothing(histories, layout, chosen.scale(), span);
        double[] weights = chosen.backtest().weights();
        Map<List<Double>, Series> series = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            series.put(
                    keys.get(i),
                    smoothing.combined(
                            i, histories.get(i), weights, !chosen.regressors().isEmpty()));
        }
        return new Forecaster(
                layout,
                chosen.scale(),
                chosen.regressors(),
                span,
                1,
                chosen.backtest().errors(),
                1,
                series);
    }

    private static List<History> histories(
            Panel panel, List<List<Double>> keys, int target, List<Regressor> regressors) {
        return Parallel.map(keys.size(), i -> panel.historyOf(keys.get(i), target, regressors));
    }

    private static int span(List<History> histories) {
        return 1 - histories.stream().mapToInt(History::first).min().orElse(0);
    }

    private static <T> List<T> sample(List<T> series, int span) {
        return Arrays.stream(Vectors.permutation(series.size(), new SplittableRandom(0)))
                .limit(SAMPLE_STEPS / span + 1)
                .mapToObj(series::get)
                .toList();
    }

    private static double least(List<History> histories) {
        return histories.stream()
                .flatMapToDouble(history -> Arrays.stream(history.values()))
                .filter(Double::isFinite)
                .min()
                .orElse(0);
    }

    private static double shift(List<History> histories) {
        double usual = Medians.of(histories.stream()
                .mapToDouble(history -> Arrays.stream(history.values())
                        .filter(Double::isFinite)
                        .average()
                        .orElse(0))
                .filter(mean -> mean > 0));
        return Double.isNaN(usual) ? 1 : SHIFT_SHARE * usual;
    }

    private static List<TargetScale> scales(List<History> histories) {
        double least = least(histories);
        TargetScale plain = new TargetScale(false, 0, least >= 0);
        return least < 0
                ? List.of(plain)
                : List.of(plain, new TargetScale(true, least > 0 ? 0 : shift(histories), true));
    }
}
