package org.cascade4j.internal.train.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.forecast.BacktestErrors;
import org.cascade4j.internal.model.forecast.Series;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.forecast.TargetScale;
import org.cascade4j.internal.util.Vectors;

/**
 * Backtests every variant of the {@link Smoothing} from several earlier steps, and weights them by their errors. A mean of the good
 * variants forecasts better than the best one does.
 */
final class RollingOrigins {
    /** How far back each origin lies, and how far it forecasts, as shares of the history. */
    private static final double[] ORIGINS = {0.07, 0.14, 0.21, 0.28, 0.35, 0.42};

    private static final double HORIZON = 0.2;

    /** A variant's weight falls by e for each such rise in the logarithm of its squared error. */
    private static final double TEMPERATURE = 0.12;

    private static final int MAX_VALUES_PER_ORIGIN = 1500;

    private final TargetScale scale;
    private final int span;
    private final List<Origin> origins;
    private final double[] losses = new double[Smoothing.VARIANTS];

    /** A later value of a series, and what its season and its regressors add. */
    private record Value(int series, int horizon, double added, double actual) {}

    private record Origin(Smoothing smoothing, List<History> known, List<Value> later) {}

    /** The histories are some series', which end at step 0 or before. */
    RollingOrigins(List<History> histories, SeriesLayout layout, TargetScale scale, int span) {
        this.scale = scale;
        this.span = span;
        int[] cuts = Arrays.stream(ORIGINS)
                .mapToInt(share -> -(int) Math.max(1, Math.round(share * span)))
                .distinct()
                .toArray();
        origins = Parallel.map(cuts.length, i -> origin(histories, layout, cuts[i])).stream()
                .filter(origin -> !origin.later().isEmpty())
                .toList();
        for (double[] squares : Parallel.map(origins.size(), i -> squaredErrors(origins.get(i)))) {
            Arrays.setAll(
                    losses,
                    variant -> losses[variant] + Math.log(squares[variant] + Double.MIN_NORMAL) / origins.size());
        }
    }

    private Origin origin(List<History> histories, SeriesLayout layout, int cut) {
        List<History> begun =
                histories.stream().filter(history -> history.first() <= cut).toList();
        List<History> known = begun.stream()
                .map(history -> history.between(history.first(), cut).orElseThrow())
                .toList();
        Smoothing smoothing = new Smoothing(known, layout, scale, span);
        int horizon = (int) Math.min(Math.max(1, Math.round(HORIZON * span)), -cut);
        double chance = (double) MAX_VALUES_PER_ORIGIN / horizon / Math.max(1, known.size());
        SplittableRandom random = new SplittableRandom(cut);
        List<SeriesLayout.Cycle> cycles = layout.cycles();
        List<Value> later = new ArrayList<>();
        for (int series = 0; series < known.size(); series++) {
            History whole = begun.get(series);
            for (int step = cut + 1; step <= Math.min(cut + horizon, whole.last()); step++) {
                int at = step - whole.first();
                if (random.nextDouble() < chance && !Double.isNaN(whole.values()[at])) {
                    later.add(new Value(
                            series,
                            step - known.get(series).last(),
                            Series.seasonAt(cycles, smoothing.seasons(series), step) + whole.effects()[at],
                            whole.values()[at]));
                }
            }
        }
        return new Origin(smoothing, known, later);
    }

    private double[] squaredErrors(Origin origin) {
        double[] squares = new double[Smoothing.VARIANTS];
        double[] levels = new double[squares.length];
        double[] slopes = new double[squares.length];
        int series = -1;
        for (Value value : origin.later()) {
            if (value.series() != series) {
                series = value.series();
                Arrays.setAll(levels, variant -> origin.smoothing().level(value.series(), variant));
                Arrays.setAll(slopes, variant -> origin.smoothing().slope(value.series(), variant));
            }
            double damped = Series.damped(value.horizon(), span);
            for (int variant = 0; variant < squares.length; variant++) {
                double steps = Smoothing.isDamped(variant) ? damped : value.horizon();
                double error = value.actual() - scale.undo(levels[variant] + slopes[variant] * steps + value.added());
                squares[variant] += error * error;
            }
        }
        return squares;
    }

    /** Whether any value could be forecast. */
    boolean isPossible() {
        return !origins.isEmpty();
    }

    /** The mean logarithm of the best variant's squared errors. */
    double loss() {
        return Arrays.stream(losses).min().orElseThrow();
    }

    double[] weights() {
        double best = loss();
        double[] weights = Arrays.stream(losses)
                .map(loss -> Math.exp((best - loss) / TEMPERATURE))
                .toArray();
        Vectors.scale(weights, 1 / Arrays.stream(weights).sum());
        return weights;
    }

    /** Those of the weighted variants, on the smoothing's scale and over each series' noise. */
    BacktestErrors errors() {
        double[] weights = weights();
        ErrorGrowth growth = new ErrorGrowth();
        for (Origin origin : origins) {
            Map<Integer, Series> combined = new HashMap<>();
            for (Value value : origin.later()) {
                Series own = combined.computeIfAbsent(
                        value.series(),
                        i -> origin.smoothing().combined(i, origin.known().get(i), weights, false));
                double forecast = own.levelAfter(value.horizon(), span) + value.added();
                growth.add(scale.apply(value.actual()) - forecast, own.noise(), value.horizon(), 1);
            }
        }
        return growth.fit();
    }
}
