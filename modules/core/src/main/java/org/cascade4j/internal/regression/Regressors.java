package org.cascade4j.internal.regression;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.model.forecast.Regressor;
import org.cascade4j.internal.util.Moments;

/** Chooses the terms that stand for a column in a linear regression. */
public final class Regressors {
    /** A number is held within this many deviations of its mean, so that a wild cell has no leverage. */
    private static final double DEVIATIONS = 4;

    private static final int MAX_LEVELS = 12;

    private Regressors() {}

    /** One for a number that varies, by its logarithm if that is allowed and it is positive. One for each common level of a category. */
    public static List<Regressor> of(int column, ColumnSpec spec, double[] values, boolean allowLogarithm) {
        if (spec.type() == ColumnSpec.Type.CATEGORY) {
            return indicators(column, spec.levels(), values);
        }
        Moments all = moments(Arrays.stream(values));
        if (spec.type() == ColumnSpec.Type.EXPOSURE || !all.varies()) {
            return List.of();
        }
        double reach = all.binary() ? 1 : DEVIATIONS * all.deviation();
        Moments usual = moments(Arrays.stream(values).filter(value -> Math.abs(value - all.mean()) <= reach));
        Moments range = usual.varies() ? usual : all;
        Regressor.Form form = allowLogarithm && range.min() > 0 ? Regressor.Form.LOGARITHM : Regressor.Form.VALUE;
        Regressor plain = new Regressor(column, form, range.min(), range.max(), 0, 0);
        double centre = moments(Arrays.stream(values).filter(Double::isFinite).map(plain::of))
                .mean();
        return List.of(new Regressor(column, form, range.min(), range.max(), centre, 0));
    }

    private static Moments moments(DoubleStream values) {
        Moments moments = new Moments();
        values.filter(Double::isFinite).forEach(value -> moments.add(value, 1));
        return moments;
    }

    private static List<Regressor> indicators(int column, int levels, double[] values) {
        int[] counts = new int[levels];
        Arrays.stream(values).filter(level -> level >= 0 && level < levels).forEach(level -> counts[(int) level]++);
        return IntStream.range(0, levels)
                .filter(level -> counts[level] > 1 && counts[level] >= values.length / 1000)
                .boxed()
                .sorted(Comparator.comparingInt(level -> -counts[level]))
                .limit(MAX_LEVELS)
                .map(level -> new Regressor(
                        column, Regressor.Form.INDICATOR, level, level, (double) counts[level] / values.length, 0))
                .toList();
    }

    /** Each term in each row, [terms, rows], from a table's [columns, rows]. */
    public static double[][] design(List<Regressor> terms, double[][] columns) {
        return Parallel.map(terms.size(), i -> {
                    double[] values = columns[terms.get(i).column()].clone();
                    Arrays.setAll(values, row -> terms.get(i).of(values[row]));
                    return values;
                })
                .toArray(double[][]::new);
    }
}
