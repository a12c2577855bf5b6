package org.cascade4j.internal.train.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.forecast.Regressor;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.forecast.TargetScale;
import org.cascade4j.internal.regression.LeastSquares;
import org.cascade4j.internal.regression.Regressors;
import org.cascade4j.internal.util.Vectors;

/**
 * The linear effects of the other columns on a table's series. They are fitted to the changes from row to row, so that a column which
 * merely drifts with time gets none, and in turns with the seasons.
 */
final class ColumnEffects {
    private static final int MAX_TERMS = 64;
    private static final int MAX_CELLS = 4_000_000;
    private static final int ROUNDS = 3;

    /** An effect is kept from this many standard errors on. Neighbouring changes share a row, so these are too small by a fifth. */
    private static final double SIGNIFICANCE = 3.5;

    private ColumnEffects() {}

    /** From the rows of the series that have these keys. */
    static List<Regressor> fit(
            Panel panel, List<List<Double>> keys, SeriesLayout layout, int target, TargetScale scale) {
        List<ColumnSpec> specs = panel.data().columns();
        List<int[]> bySeries = keys.stream().map(panel::rowsOf).toList();
        int[] rows = bySeries.stream()
                .flatMapToInt(Arrays::stream)
                .limit(MAX_CELLS / specs.size())
                .toArray();
        double[][] columns = new SelectedRows(panel.data().rows(), rows).inputColumns();
        List<Regressor> terms = IntStream.range(0, specs.size())
                .filter(column -> column != layout.timeColumn()
                        && !layout.keyColumns().contains(column)
                        && specs.get(column).type() != ColumnSpec.Type.DATE)
                .boxed()
                .flatMap(column ->
                        Regressors.of(column, specs.get(column), columns[column], scale.logarithmic()).stream())
                .limit(MAX_TERMS)
                .toList();
        double[][] design = Regressors.design(terms, columns);
        List<Regressor> fitted = List.of();
        for (int round = 0; round < ROUNDS && !terms.isEmpty(); round++) {
            double[] remainders = remainders(panel, keys, layout, target, scale, fitted, round > 0);
            int[] pairs = IntStream.range(1, rows.length)
                    .filter(i -> !Double.isNaN(remainders[i]))
                    .toArray();
            fitted = pairs.length < 3 ? List.of() : significant(terms, design, remainders, pairs, specs);
        }
        return fitted;
    }

    /** For each row of the series in turn, how much it differs from the one before, apart from the seasons. NaN for a series' first. */
    private static double[] remainders(
            Panel panel,
            List<List<Double>> keys,
            SeriesLayout layout,
            int target,
            TargetScale scale,
            List<Regressor> effects,
            boolean seasonal) {
        List<History> histories = Parallel.map(keys.size(), i -> panel.historyOf(keys.get(i), target, effects));
        double[][] values =
                histories.stream().map(history -> history.adjusted(scale)).toArray(double[][]::new);
        if (seasonal) {
            Seasons.extract(values, histories.stream().mapToInt(History::last).toArray(), layout);
        }
        DoubleStream.Builder changes = DoubleStream.builder();
        for (int series = 0; series < values.length; series++) {
            History history = histories.get(series);
            double before = Double.NaN;
            for (int row : panel.rowsOf(keys.get(series))) {
                int at = panel.stepOf(row) - history.first();
                double value =
                        at < 0 || at >= values[series].length ? Double.NaN : values[series][at] + history.effects()[at];
                changes.add(value - before);
                before = value;
            }
        }
        return changes.build().toArray();
    }

    private static List<Regressor> significant(
            List<Regressor> terms, double[][] design, double[] changes, int[] pairs, List<ColumnSpec> specs) {
        double[][] differences = Arrays.stream(design)
                .map(term -> Arrays.stream(pairs)
                        .mapToDouble(i -> term[i] - term[i - 1])
                        .toArray())
                .toArray(double[][]::new);
        double[] targets = Arrays.stream(pairs).mapToDouble(i -> changes[i]).toArray();
        double[] weights = Vectors.filled(pairs.length, 1);
        LeastSquares all = LeastSquares.fit(differences, targets, weights);
        int[] kept = IntStream.range(0, terms.size())
                .filter(i -> all.isSignificant(i, SIGNIFICANCE))
                .filter(i -> specs.get(terms.get(i).column()).direction().allows(all.coefficients()[i]))
                .toArray();
        LeastSquares again = LeastSquares.fit(
                Arrays.stream(kept).mapToObj(i -> differences[i]).toArray(double[][]::new), targets, weights);
        return IntStream.range(0, kept.length)
                .mapToObj(i -> terms.get(kept[i]).withCoefficient(again.coefficients()[i]))
                .filter(term -> specs.get(term.column()).direction().allows(term.coefficient()))
                .toList();
    }
}
