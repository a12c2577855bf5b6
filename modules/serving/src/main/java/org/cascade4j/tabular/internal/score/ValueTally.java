package org.cascade4j.tabular.internal.score;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.cascade4j.Loss;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.tabular.metrics.Metric;
import org.cascade4j.tabular.metrics.Metrics;

/** The errors of one regression target. */
final class ValueTally {
    /** Keeps a deviance finite where a mean of 0 is predicted for a positive value. */
    private static final double MIN_MEAN = 1e-15;

    private final Loss loss;
    private final Moments actual = new Moments();
    private final Moments covered = new Moments();
    private final Moments widths = new Moments();
    private double squared;
    private double absolute;
    private double ownLoss;

    ValueTally(Loss loss) {
        this.loss = loss;
    }

    void add(double predicted, double value, double weight) {
        actual.add(value, weight);
        squared += weight * (predicted - value) * (predicted - value);
        absolute += weight * Math.abs(predicted - value);
        ownLoss += weight * ownLoss(predicted, value);
    }

    void addInterval(double[] bounds, double value, double weight) {
        covered.add(bounds[0] <= value && value <= bounds[1] ? 1 : 0, weight);
        widths.add(bounds[1] - bounds[0], weight);
    }

    /** The loss that the model was trained with, where RMSE and MAE do not show it. NaN where it is not defined. */
    private double ownLoss(double predicted, double value) {
        double mean = Math.max(predicted, MIN_MEAN);
        double p = loss.parameter();
        return switch (loss.kind()) {
            case POISSON -> 2 * ((value == 0 ? 0 : value * Math.log(value / mean)) - value + mean);
            case TWEEDIE ->
                2
                        * (Math.pow(value, 2 - p) / ((1 - p) * (2 - p))
                                - value * Math.pow(mean, 1 - p) / (1 - p)
                                + Math.pow(mean, 2 - p) / (2 - p));
            case QUANTILE -> Math.max(p * (value - predicted), (p - 1) * (value - predicted));
            case SQUARED, ABSOLUTE, HUBER -> 0;
        };
    }

    /** The figures over all these targets together. */
    static Metrics metrics(long rows, List<ValueTally> tallies, Map<String, Metrics> byTarget) {
        double weight = sum(tallies, tally -> tally.actual.weight());
        double squared = sum(tallies, tally -> tally.squared);
        double variation = sum(tallies, tally -> tally.actual.squares());
        double fvu = variation > 0 ? squared / variation : Double.NaN;
        Map<Metric, Double> figures = new EnumMap<>(Map.of(
                Metric.RMSE,
                Math.sqrt(squared / weight),
                Metric.MAE,
                sum(tallies, tally -> tally.absolute) / weight,
                Metric.FVU,
                fvu,
                Metric.R2,
                1 - fvu,
                Metric.SQUARED_ERROR_PERCENT,
                100 * squared / weight));
        if (tallies.get(0).covered.weight() > 0) {
            figures.put(Metric.COVERAGE, sum(tallies, tally -> tally.covered.mean()) / tallies.size());
            figures.put(Metric.INTERVAL_WIDTH, sum(tallies, tally -> tally.widths.mean()) / tallies.size());
        }
        double own = sum(tallies, tally -> tally.ownLoss) / weight;
        switch (tallies.get(0).loss.kind()) {
            case POISSON -> figures.put(Metric.POISSON_DEVIANCE, own);
            case TWEEDIE -> figures.put(Metric.TWEEDIE_DEVIANCE, own);
            case QUANTILE -> figures.put(Metric.PINBALL_LOSS, own);
            default -> {}
        }
        return new Metrics(rows, figures, byTarget);
    }

    private static double sum(List<ValueTally> tallies, ToDoubleFunction<ValueTally> part) {
        return tallies.stream().mapToDouble(part).sum();
    }
}
