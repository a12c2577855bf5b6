package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.TargetCoding.Link;
import org.cascade4j.internal.model.forecast.Regressor;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.forecast.Trend;
import org.cascade4j.internal.regression.LeastSquares;
import org.cascade4j.internal.regression.Regressors;

/**
 * Finds how the targets go on past each end of a number's or a date's range. A linear regression on all the columns gives the
 * column's slope. It is then measured again on the third of the rows at that end, and on the other rows, and the trend is as much of
 * it as both bear out.
 */
final class TrendFinder {
    private static final int MAX_ROWS = 20_000;
    private static final int MAX_CELLS = 500_000;
    private static final int MAX_TERMS = 96;
    private static final int MIN_ROWS = 8;

    /** A slope counts from this many standard errors on. */
    private static final double SIGNIFICANCE = 4;

    /** An end that bears out less than this share of the slope is flat. */
    private static final double MIN_SHARE = 0.2;

    /** The waves of the year that are told apart from a trend, where the dates span enough years. */
    private static final int HARMONICS = 3;

    private static final double MIN_YEARS = 1.5;
    private static final int NEWTON_STEPS = 5;

    /** This much of a slope is left in the targets, so that those on a perfect line still vary. */
    private static final double LEFT_IN = 1e-3;

    private final List<ColumnSpec> specs;
    private final double[][] columns;
    private final List<Regressor> terms = new ArrayList<>();
    private final double[][] design;
    private final List<Fit> fits = new ArrayList<>();

    /** One target's regression, and the weights that it ended with. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Fit(LeastSquares line, double[] weights) {}

    private TrendFinder(Dataset data, Link link, List<Double> shifts) {
        specs = data.columns();
        double chance = Math.max(200.0, Math.min(MAX_ROWS, MAX_CELLS / specs.size())) / data.size();
        Rows sample = new SelectedRows(data.rows(), SelectedRows.draw(data.size(), chance, 0));
        columns = sample.inputColumns();
        IntStream.range(0, specs.size())
                .boxed()
                .sorted(Comparator.comparing((Integer column) -> !isDate(column))
                        .thenComparing(column -> specs.get(column).type() == ColumnSpec.Type.CATEGORY))
                .takeWhile(column -> terms.size() < MAX_TERMS)
                .forEachOrdered(
                        column -> terms.addAll(Regressors.of(column, specs.get(column), columns[column], false)));
        design = Stream.concat(Arrays.stream(Regressors.design(terms, columns)), seasons())
                .toArray(double[][]::new);
        double[] weights =
                IntStream.range(0, sample.size()).mapToDouble(sample::weight).toArray();
        for (double[] targets : sample.targetColumns()) {
            double shift = shifts.get(fits.size());
            fits.add(
                    switch (link) {
                        case IDENTITY -> new Fit(LeastSquares.fit(design, targets, weights), weights);
                        case LOG ->
                            new Fit(
                                    LeastSquares.fit(
                                            design,
                                            Arrays.stream(targets)
                                                    .map(target -> Math.log(target + shift))
                                                    .toArray(),
                                            weights),
                                    weights);
                        case LOG_MEAN -> poisson(targets, weights);
                    });
        }
    }

    /**
     * A date's trend also runs through its range, so that no season is mistaken for it. That part comes from the training rows alone,
     * as it predicts any latest rows that are held out.
     */
    static List<Trend> find(Splits splits, TargetTransform transform, Link link, List<Double> shifts) {
        if (splits.train().size() < MIN_ROWS) {
            return List.of();
        }
        TrendFinder all = new TrendFinder(transform.apply(splits.learnable()), link, shifts);
        TrendFinder trained =
                splits.train().times() == null ? all : new TrendFinder(transform.apply(splits.train()), link, shifts);
        List<Trend> trends = new ArrayList<>();
        for (Regressor term : all.terms) {
            int column = term.column();
            if (term.form() == Regressor.Form.VALUE && !all.specs.get(column).equals(ColumnSpec.SCORE)) {
                double width = term.high() - term.low();
                // A date in the far tail is a slip, where a number there is one that the model learns.
                DoubleSummaryStatistics range = Arrays.stream(
                                all.isDate(column) ? new double[] {term.low(), term.high()} : all.columns[column])
                        .filter(Double::isFinite)
                        .summaryStatistics();
                if (range.getMin() - width < range.getMin() && range.getMax() < range.getMax() + width) {
                    trends.add(new Trend(
                            column, range.getMin() - width, range.getMin(), range.getMin(), all.slopes(column, -1, 1)));
                    trends.add(new Trend(
                            column, range.getMax(), range.getMax() + width, range.getMax(), all.slopes(column, 1, 1)));
                }
                // Taking it out would leave a constrained model no way to be flatter than the trend.
                if (all.isDate(column) && !all.specs.get(column).direction().isConstrained()) {
                    trends.add(new Trend(
                            column, term.low(), term.high(), term.centre(), trained.slopes(column, 1, 1 - LEFT_IN)));
                }
            }
        }
        return trends.stream()
                .filter(trend -> trend.slopes().stream().anyMatch(slope -> slope != 0))
                .filter(trend -> trend.slopes().stream()
                        .allMatch(all.specs.get(trend.column()).direction()::allows))
                .toList();
    }

    private boolean isDate(int column) {
        return specs.get(column).type() == ColumnSpec.Type.DATE;
    }

    private Stream<double[]> seasons() {
        return terms.stream()
                .filter(term -> isDate(term.column()) && term.high() - term.low() >= MIN_YEARS * SeriesLayout.YEAR)
                .filter(term -> Encoding.canShow(columns[term.column()], SeriesLayout.YEAR))
                .limit(1)
                .flatMap(term -> IntStream.range(2, 2 * HARMONICS + 2).mapToObj(wave -> {
                    int frequency = wave / 2;
                    return Arrays.stream(columns[term.column()])
                            .map(day -> Math.sin(
                                    2 * Math.PI * (frequency * term.of(day) / SeriesLayout.YEAR + wave % 2 / 4.0)))
                            .toArray();
                }));
    }

    /** By iteratively reweighted least squares, from halfway between each target and their mean. */
    private Fit poisson(double[] targets, double[] weights) {
        double mean = Math.max(Arrays.stream(targets).average().orElseThrow(), Double.MIN_NORMAL);
        double[] means =
                Arrays.stream(targets).map(target -> (target + mean) / 2).toArray();
        double[] working = new double[targets.length];
        double[] workingWeights = new double[targets.length];
        for (int step = 1; ; step++) {
            Arrays.setAll(working, row -> Math.log(means[row]) + targets[row] / means[row] - 1);
            Arrays.setAll(workingWeights, row -> weights[row] * means[row] / mean);
            LeastSquares line = LeastSquares.fit(design, working, workingWeights);
            if (step == NEWTON_STEPS) {
                return new Fit(line, workingWeights);
            }
            Arrays.setAll(means, row -> Math.max(Math.exp(working[row] - line.residuals()[row]), 1e-6 * mean));
        }
    }

    /** This share of each target's slope past one end of a column: 1 for the high end, or -1. */
    private List<Double> slopes(int column, int side, double share) {
        int term = terms.stream().map(Regressor::column).toList().indexOf(column);
        return fits.stream()
                .map(fit ->
                        term < 0 || !fit.line().isSignificant(term, SIGNIFICANCE) ? 0 : share * slope(fit, term, side))
                .toList();
    }

    private double slope(Fit fit, int term, int side) {
        Regressor regressor = terms.get(term);
        double[] values = columns[regressor.column()];
        int[] rows = IntStream.range(0, values.length)
                .filter(row -> values[row] >= regressor.low() && values[row] <= regressor.high())
                .toArray();
        double[] outwards = Arrays.stream(rows)
                .mapToDouble(row -> side * values[row])
                .sorted()
                .toArray();
        double[] distinct = Spacing.distinct(outwards);
        if (distinct.length < 3) {
            return 0;
        }
        double cut = Math.max(distinct[1], Math.min(outwards[2 * rows.length / 3], distinct[distinct.length - 2]));
        double middle = Math.min(outwards[rows.length / 3], cut);
        int[] inner =
                Arrays.stream(rows).filter(row -> side * values[row] <= cut).toArray();
        int[] beside =
                Arrays.stream(inner).filter(row -> side * values[row] >= middle).toArray();
        int[] outer =
                Arrays.stream(rows).filter(row -> side * values[row] >= cut).toArray();
        double doubted = Math.min(1, Math.min(share(fit, term, inner, 1), share(fit, term, outer, 1)));
        // It is steeper at one end only if two thirds of the rows leave no doubt.
        double share = Math.max(doubted, Math.min(share(fit, term, beside, -2), share(fit, term, outer, -2)));
        share = isDate(regressor.column()) ? share : Math.min(share, shareInTail(fit, term, side));
        return share >= MIN_SHARE ? share * fit.line().coefficients()[term] : 0;
    }

    /** The slope among the few rows past where the term is held, over that among all; infinite if there are none. */
    private double shareInTail(Fit fit, int term, int side) {
        Regressor regressor = terms.get(term);
        double[] values = columns[regressor.column()];
        double products = 0;
        double squares = 0;
        for (int row = 0; row < values.length; row++) {
            double excess = values[row] - (side > 0 ? regressor.high() : regressor.low());
            if (side * excess > 0) {
                products += fit.weights()[row] * excess * fit.line().residuals()[row];
                squares += fit.weights()[row] * excess * excess;
            }
        }
        return squares > 0 ? products / squares / fit.line().coefficients()[term] : Double.POSITIVE_INFINITY;
    }

    /** The slope among these rows, plus so many standard errors, over that among all. */
    private double share(Fit fit, int term, int[] rows, double errors) {
        LeastSquares own = LeastSquares.fit(
                new double[][] {pick(design[term], rows)},
                pick(fit.line().residuals(), rows),
                pick(fit.weights(), rows));
        double slope = fit.line().coefficients()[term];
        return 1 + own.coefficients()[0] / slope + errors * own.standardErrors()[0] / Math.abs(slope);
    }

    private static double[] pick(double[] values, int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    }
}
