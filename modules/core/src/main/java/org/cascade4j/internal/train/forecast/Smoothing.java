package org.cascade4j.internal.train.forecast;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.model.forecast.Series;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.forecast.TargetScale;
import org.cascade4j.internal.util.Moments;

/**
 * Some series' seasons, levels and slopes at their last steps, under every variant of exponential smoothing. A variant has a memory
 * for the level, an estimate of the slope, a share of the series' median slope in it, and a share of it that goes on, damped or not.
 */
final class Smoothing {
    private static final double[] LEVEL_RATES = {1, 0.6, 0.35, 0.2, 0.1, 0.05, 0.02};

    /** The slope's memory, as a share of the longest history. Each gives a slope by least squares, and one by the mean change. */
    private static final double[] SLOPE_MEMORIES = {0.05, 0.15, Double.POSITIVE_INFINITY};

    private static final int ESTIMATES = 2 * SLOPE_MEMORIES.length;
    private static final double[] POOLED_SHARES = {0, 0.5, 1};

    /** All but the last are damped. */
    private static final double[] SLOPE_SHARES = {0, 0.5, 1, 1};

    private static final int SLOPES = ESTIMATES * POOLED_SHARES.length * SLOPE_SHARES.length;
    static final int VARIANTS = SLOPES * LEVEL_RATES.length;

    /** A series' noise is estimated as if it had this many more changes, of the usual size. */
    private static final double PRIOR_CHANGES = 2;

    private final boolean logarithmic;
    private final double[][] seasons;
    private final List<Estimates> estimates;
    private final double[] medianSlopes = new double[ESTIMATES];
    private final double usualNoise;

    /** For each rate, a weighted mean of the values and of their ages; each estimate of the slope; and the absolute changes. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Estimates(double[] means, double[] ages, double[] slopes, Moments changes) {}

    /** The span is the longest history, in steps. */
    Smoothing(List<History> histories, SeriesLayout layout, TargetScale scale, int span) {
        logarithmic = scale.logarithmic();
        double[][] values =
                histories.stream().map(history -> history.adjusted(scale)).toArray(double[][]::new);
        seasons = Seasons.extract(
                values, histories.stream().mapToInt(History::last).toArray(), layout);
        estimates = Parallel.map(values.length, i -> estimate(values[i], span));
        Arrays.setAll(medianSlopes, i -> orElse(Medians.of(estimates.stream().mapToDouble(own -> own.slopes()[i])), 0));
        usualNoise = orElse(
                Medians.of(estimates.stream()
                        .map(Estimates::changes)
                        .mapToDouble(Moments::mean)
                        .filter(mean -> mean > 0)),
                1);
    }

    private static double orElse(double value, double other) {
        return Double.isFinite(value) ? value : other;
    }

    private static Estimates estimate(double[] values, int span) {
        Estimates own = new Estimates(
                new double[LEVEL_RATES.length], new double[LEVEL_RATES.length], new double[ESTIMATES], new Moments());
        for (int i = 0; i < LEVEL_RATES.length; i++) {
            Line line = Line.through(values, 1 - LEVEL_RATES[i]);
            own.means()[i] = line.mean();
            own.ages()[i] = line.age();
        }
        double[] changes = changes(values);
        for (int i = 0; i < SLOPE_MEMORIES.length; i++) {
            double decay = Math.exp(-1 / (SLOPE_MEMORIES[i] * span));
            own.slopes()[2 * i] = Line.through(values, decay).slope();
            own.slopes()[2 * i + 1] = Line.through(changes, decay).mean();
        }
        for (int at = 0; at < changes.length; at++) {
            own.changes().add(Math.abs(changes[at]), Math.exp(2.0 * (at - changes.length) / span));
        }
        return own;
    }

    /** From each step to the next. A change across a gap is spread over its steps. */
    private static double[] changes(double[] values) {
        double[] changes = new double[values.length - 1];
        for (int before = 0, at = 1; at < values.length; at++) {
            if (!Double.isNaN(values[at])) {
                Arrays.fill(changes, before, at, (values[at] - values[before]) / (at - before));
                before = at;
            }
        }
        return changes;
    }

    /** A regression on time in which each step counts a share of the next. What it cannot tell is NaN. */
    private record Line(double mean, double age, double slope) {
        static Line through(double[] values, double decay) {
            double total = 0;
            double sum = 0;
            double ages = 0;
            double squares = 0;
            double products = 0;
            double weight = 1;
            for (int age = 0; age < values.length && weight > 1e-12; age++, weight *= decay) {
                double value = values[values.length - 1 - age];
                if (!Double.isNaN(value)) {
                    total += weight;
                    sum += weight * value;
                    ages += weight * age;
                    squares += weight * age * age;
                    products += weight * age * value;
                }
            }
            return new Line(
                    sum / total, ages / total, -(products - ages * sum / total) / (squares - ages * ages / total));
        }
    }

    double[] seasons(int series) {
        return seasons[series];
    }

    double noise(int series) {
        Moments changes = estimates.get(series).changes();
        // Only logarithms are alike from series to series. Elsewhere the usual noise merely keeps a series' own above
        // 0.
        double prior = logarithmic || !(changes.mean() > 0) ? PRIOR_CHANGES : 0;
        return (changes.weight() * changes.mean() + prior * usualNoise) / (changes.weight() + prior);
    }

    static boolean isDamped(int variant) {
        return variant % SLOPES < SLOPES - ESTIMATES * POOLED_SHARES.length;
    }

    double slope(int series, int variant) {
        int estimate = variant % ESTIMATES;
        double pooled = POOLED_SHARES[variant / ESTIMATES % POOLED_SHARES.length];
        double own = orElse(estimates.get(series).slopes()[estimate], medianSlopes[estimate]);
        return SLOPE_SHARES[variant % SLOPES / ESTIMATES / POOLED_SHARES.length]
                * ((1 - pooled) * own + pooled * medianSlopes[estimate]);
    }

    /** At the series' last step. A logarithm's is raised by half its variance, so that the forecast is a mean. */
    double level(int series, int variant) {
        Estimates own = estimates.get(series);
        int rate = variant / SLOPES;
        double variance = logarithmic ? Math.PI / 4 * noise(series) * noise(series) : 0;
        return own.means()[rate] + slope(series, variant) * own.ages()[rate] + variance / 2;
    }

    /** The mean of the variants' forecasts, under these weights. */
    Series combined(int series, History history, double[] weights, boolean withEffects) {
        double level = 0;
        double slope = 0;
        double damped = 0;
        for (int variant = 0; variant < VARIANTS; variant++) {
            level += weights[variant] * level(series, variant);
            if (isDamped(variant)) {
                damped += weights[variant] * slope(series, variant);
            } else {
                slope += weights[variant] * slope(series, variant);
            }
        }
        return new Series(
                history.last(),
                level,
                slope,
                damped,
                noise(series),
                seasons[series],
                history.values(),
                withEffects ? history.effects() : new double[0]);
    }
}
