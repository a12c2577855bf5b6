package org.cascade4j.export.internal.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.export.internal.svg.Axis;
import org.cascade4j.export.internal.svg.Chart;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.util.Quantiles;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.score.ScoredRows;

/** Where a model of values errs: its predictions against the actual values, and its residuals. */
final class ResidualCharts {
    private static final int MAX_POINTS = 1000;
    private static final int GROUPS = 10;
    private static final int MIN_ROWS_PER_GROUP = 10;
    private static final int HISTOGRAM_BINS = 30;

    /** The share of the rows at each end that the histogram leaves out, so that one outlier does not flatten it. */
    private static final double TAIL = 0.005;

    private static final String RESIDUAL = "actual − predicted";

    private record Row(double actual, double predicted, double weight) {
        double residual() {
            return actual - predicted;
        }
    }

    private ResidualCharts() {}

    static List<Markup> draw(ScoredRows sample, int target) {
        List<Row> rows = IntStream.range(0, sample.size())
                .mapToObj(row -> new Row(
                        sample.targets()[row][target], sample.predictions()[row][target], sample.weights()[row]))
                .filter(row -> row.weight > 0 && Double.isFinite(row.residual()))
                .toList();
        if (rows.isEmpty()) {
            return List.of();
        }
        int count = Math.min(rows.size(), MAX_POINTS);
        List<Row> plotted = IntStream.range(0, count)
                .mapToObj(index -> rows.get((int) ((long) index * rows.size() / count)))
                .toList();
        return List.of(againstActual(plotted), residuals(plotted, groupMeans(rows)), histogram(rows));
    }

    private static Markup againstActual(List<Row> rows) {
        List<double[]> points = rows.stream()
                .map(row -> new double[] {row.actual, row.predicted})
                .toList();
        Axis actual = Axis.linear("actual", points.stream().flatMapToDouble(Arrays::stream));
        return new Chart("Predicted against actual", actual, actual.withTitle("predicted"))
                .scatter("", points)
                .guide("no error", actual.min(), actual.min(), actual.max(), actual.max())
                .draw();
    }

    private static Markup residuals(List<Row> rows, List<double[]> means) {
        List<double[]> points = rows.stream()
                .map(row -> new double[] {row.predicted, row.residual()})
                .toList();
        List<double[]> all = Stream.concat(points.stream(), means.stream()).toList();
        Axis predicted = Axis.linear("predicted", all.stream().mapToDouble(point -> point[0]));
        Axis residual = Axis.linear(
                RESIDUAL, DoubleStream.concat(DoubleStream.of(0), all.stream().mapToDouble(point -> point[1])));
        return new Chart("Residuals", predicted, residual)
                .scatter("", points)
                .line(means.isEmpty() ? "" : "mean residual", means)
                .guide("no error", predicted.min(), 0, predicted.max(), 0)
                .draw();
    }

    /** The mean prediction and residual of equal groups of rows, by rising prediction. */
    private static List<double[]> groupMeans(List<Row> rows) {
        List<Row> sorted =
                rows.stream().sorted(Comparator.comparingDouble(Row::predicted)).toList();
        int groups = Math.min(GROUPS, rows.size() / MIN_ROWS_PER_GROUP);
        return IntStream.range(0, groups)
                .mapToObj(group -> sorted.subList(group * rows.size() / groups, (group + 1) * rows.size() / groups))
                .map(group -> {
                    double weight = group.stream().mapToDouble(Row::weight).sum();
                    return new double[] {
                        group.stream()
                                        .mapToDouble(row -> row.weight * row.predicted)
                                        .sum()
                                / weight,
                        group.stream()
                                        .mapToDouble(row -> row.weight * row.residual())
                                        .sum()
                                / weight
                    };
                })
                .toList();
    }

    private static Markup histogram(List<Row> rows) {
        double[] residuals = rows.stream().mapToDouble(Row::residual).toArray();
        Axis range = Axis.linear(
                RESIDUAL,
                DoubleStream.of(
                        0,
                        Quantiles.weighted(residuals, row -> rows.get(row).weight, TAIL),
                        Quantiles.weighted(residuals, row -> rows.get(row).weight, 1 - TAIL)));
        double total = rows.stream().mapToDouble(Row::weight).sum();
        double[] percents = new double[HISTOGRAM_BINS];
        double outside = 0;
        for (Row row : rows) {
            double share = range.share(row.residual());
            if (share >= 0 && share < 1) {
                percents[(int) (share * HISTOGRAM_BINS)] += 100 * row.weight / total;
            } else {
                outside += 100 * row.weight / total;
            }
        }
        Axis height = Axis.linear("% of rows", DoubleStream.concat(DoubleStream.of(0), Arrays.stream(percents)));
        String beyond = outside == 0 ? "" : " (" + TextTable.figure(outside, 2) + "% lie further out)";
        Chart chart = new Chart("Distribution of residuals", range.withTitle(RESIDUAL + beyond), height);
        for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
            chart.bar(range.at((double) bin / HISTOGRAM_BINS), range.at((bin + 1.0) / HISTOGRAM_BINS), percents[bin]);
        }
        return chart.guide("no error", 0, height.min(), 0, height.max()).draw();
    }
}
