package org.cascade4j.internal.train.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.forecast.BacktestErrors;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Quantiles;

/** Gathers a backtest's errors, and fits how they grow with the horizon. */
final class ErrorGrowth {
    private static final int MAX_SIZES = 999;

    /** The powers of the horizon that are tried are the multiples of this, up to 1. */
    private static final double POWER_STEP = 0.05;

    /** So many errors at most count in full, so that a mistaken target does not choose the power. */
    private static final double UNCAPPED_SHARE = 0.99;

    private final List<Miss> misses = new ArrayList<>();

    private record Miss(double size, double logScale, double logSteps, double weight) {}

    void add(double error, double scale, double steps, double weight) {
        misses.add(new Miss(Math.abs(error) / scale, Math.log(scale), Math.log(steps), weight));
    }

    /** How badly the scales and this power of the horizon fit the errors, in nats a row. */
    double loss(double power) {
        return loss(power, cap());
    }

    private double cap() {
        return Quantiles.weighted(
                misses.stream().mapToDouble(Miss::size).toArray(),
                i -> misses.get(i).weight(),
                UNCAPPED_SHARE);
    }

    /** At least one error must have been added. Those of one horizon alone are taken to grow as a random walk's do. */
    BacktestErrors fit() {
        double[] sizes = misses.stream().mapToDouble(Miss::size).toArray();
        double cap = cap();
        double power = misses.stream()
                        .allMatch(miss -> miss.logSteps() == misses.get(0).logSteps())
                ? 0.5
                : IntStream.rangeClosed(1, (int) Math.round(1 / POWER_STEP))
                        .mapToObj(multiple -> multiple * POWER_STEP)
                        .min(Comparator.comparingDouble(each -> loss(each, cap)))
                        .orElseThrow();
        Arrays.setAll(sizes, i ->
                (float) (sizes[i] * Math.exp(-power * misses.get(i).logSteps())));
        return new BacktestErrors(
                power, Quantiles.evenlySpaced(sizes, i -> misses.get(i).weight(), Math.min(sizes.length, MAX_SIZES)));
    }

    /** The negative log likelihood of Laplace errors whose scale is their own times the horizon to this power, times the best factor. */
    private double loss(double power, double cap) {
        Moments scaled = new Moments();
        Moments logScales = new Moments();
        for (Miss miss : misses) {
            scaled.add(Math.min(miss.size(), cap) * Math.exp(-power * miss.logSteps()), miss.weight());
            logScales.add(miss.logScale() + power * miss.logSteps(), miss.weight());
        }
        return Math.log(scaled.mean()) + logScales.mean();
    }
}
