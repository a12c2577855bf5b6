package org.cascade4j.export.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.cascade4j.export.internal.svg.Axis;
import org.cascade4j.export.internal.svg.BarList;
import org.cascade4j.export.internal.svg.Chart;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.ColumnKind;

/** Partial dependence (Friedman 2001) of the first target: its mean prediction as one column is set to each value. */
final class Effects {
    private static final int MAX_COLUMNS = 5;
    private static final int MAX_ROWS = 200;
    private static final int GRID_POINTS = 25;
    private static final int MAX_LEVELS = 14;
    private static final int MAX_CLASSES = 4;

    /** The share of a number's values at each end that the grid leaves out. */
    private static final double TAIL = 0.01;

    /** From Thursday, 1 January 1970, back to a Monday. */
    private static final int DAYS_SINCE_MONDAY = 3;

    private static final List<String> WEEKDAYS = List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun");

    private final TrainedModel model;
    private final ColumnProbe probe;
    private final Target target;

    Effects(TrainedModel model, ColumnProbe probe) {
        this.model = model;
        this.probe = probe;
        target = model.schema().targets().get(0);
    }

    /** Draws the first few of these columns. */
    List<Markup> draw(List<Integer> columns) {
        return columns.stream()
                .limit(MAX_COLUMNS)
                .flatMap(column -> draw(column).stream())
                .toList();
    }

    private List<Markup> draw(int column) {
        InputColumn input = model.schema().features().get(column);
        String title = "Effect of " + input.name();
        if (input instanceof SparseColumn) {
            return List.of();
        } else if (input instanceof CategoricalColumn category) {
            return levels(title, column, category.levels());
        } else if (input.kind() == ColumnKind.BOOLEAN) {
            return levels(title, column, List.of("false", "true"));
        }
        double[] grid = grid(column);
        if (grid.length < 2) {
            return List.of();
        } else if (input.kind() == ColumnKind.DATE) {
            return dates(title, column, grid);
        }
        String unit = input.kind() == ColumnKind.TIME ? ", in seconds" : "";
        return List.of(lines(
                title, Axis.linear(input.name() + unit, Arrays.stream(grid)), column, grid, (own, value) -> value));
    }

    /** Evenly spaced quantiles. */
    private double[] grid(int column) {
        double[] sorted = IntStream.range(0, probe.size())
                .mapToDouble(row -> probe.input(row, column))
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        return IntStream.range(0, sorted.length == 0 ? 0 : GRID_POINTS)
                .mapToDouble(point -> TAIL + (1 - 2 * TAIL) * point / (GRID_POINTS - 1))
                .map(share -> sorted[(int) Math.round(share * (sorted.length - 1))])
                .distinct()
                .toArray();
    }

    /** The trend, the weekday and the hour are each changed with the other two held, if the model sees them. */
    private List<Markup> dates(String title, int column, double[] grid) {
        boolean weekly = hasCycle(column, 7);
        boolean daily = hasCycle(column, 1);
        double period = weekly ? 7 : 1;
        List<Markup> charts = new ArrayList<>();
        charts.add(lines(
                title,
                Axis.dates("date", Arrays.stream(grid)),
                column,
                grid,
                weekly || daily
                        ? (own, day) -> own + period * Math.rint((day - own) / period)
                        : (own, value) -> value));
        if (weekly) {
            charts.add(lines(
                    title + ", by weekday",
                    Axis.labelled("weekday", WEEKDAYS),
                    column,
                    IntStream.range(0, 7).asDoubleStream().toArray(),
                    (own, day) -> own + day - Math.floorMod((long) Math.floor(own) + DAYS_SINCE_MONDAY, 7)));
        }
        if (daily) {
            double[] hours = IntStream.range(0, 24).asDoubleStream().toArray();
            charts.add(lines(
                    title + ", by hour",
                    Axis.linear("hour of the day", Arrays.stream(hours)),
                    column,
                    hours,
                    (own, hour) -> Math.floor(own) + hour / 24));
        }
        return charts;
    }

    private boolean hasCycle(int column, double days) {
        return model.cascade().preprocessor().encoders().contains(new FeatureEncoder.Cyclic(column, days));
    }

    /** The commonest levels, in their own order. */
    private List<Markup> levels(String title, int column, List<String> levels) {
        Map<Integer, Integer> counts = new TreeMap<>();
        IntStream.range(0, probe.size())
                .mapToDouble(row -> probe.input(row, column))
                .filter(level -> level >= 0)
                .forEach(level -> counts.merge((int) level, 1, Integer::sum));
        double[] shown = counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MAX_LEVELS)
                .mapToDouble(Map.Entry::getKey)
                .sorted()
                .toArray();
        if (shown.length < 2) {
            return List.of();
        }
        double[][] means = means(column, shown, (own, value) -> value);
        int entry = mostMoved(means).get(0);
        return List.of(BarList.draw(
                title + (counts.size() > MAX_LEVELS ? " (commonest levels)" : ""),
                IntStream.range(0, shown.length)
                        .mapToObj(index -> {
                            String level = levels.get((int) shown[index]);
                            return Map.entry(level.isEmpty() ? "(missing)" : level, means[index][entry]);
                        })
                        .toList(),
                meaning(entry)));
    }

    private Markup lines(String title, Axis across, int column, double[] grid, DoubleBinaryOperator change) {
        double[][] means = means(column, grid, change);
        List<Integer> entries = mostMoved(means);
        Axis up = Axis.linear(
                entries.size() == 1 ? meaning(entries.get(0)) : "mean probability",
                Arrays.stream(means).flatMapToDouble(mean -> entries.stream().mapToDouble(entry -> mean[entry])));
        Chart chart = new Chart(title, across, up);
        for (int entry : entries) {
            chart.line(
                    entries.size() == 1 ? "" : target.classes().get(entry),
                    IntStream.range(0, grid.length)
                            .mapToObj(point -> new double[] {grid[point], means[point][entry]})
                            .toList());
        }
        return chart.draw();
    }

    private String meaning(int entry) {
        return target.classes().isEmpty()
                ? "mean predicted " + target.name()
                : "mean probability of " + Words.quote(target.classes().get(entry));
    }

    /** The entries of a prediction to show: the value, the second of two classes, or the classes that move most. */
    private List<Integer> mostMoved(double[][] means) {
        if (target.width() <= 2) {
            return List.of(target.width() - 1);
        }
        return IntStream.range(0, target.width())
                .boxed()
                .sorted(Comparator.comparingDouble(entry -> {
                    var range = Arrays.stream(means)
                            .mapToDouble(mean -> mean[entry])
                            .summaryStatistics();
                    return range.getMin() - range.getMax();
                }))
                .limit(MAX_CLASSES)
                .toList();
    }

    /** For each value of the grid, the target's mean prediction once each row's own value is changed by it. */
    private double[][] means(int column, double[] grid, DoubleBinaryOperator change) {
        int rows = Math.min(probe.size(), MAX_ROWS);
        double total = IntStream.range(0, rows).mapToDouble(probe::weight).sum();
        double[][] means = new double[grid.length][target.width()];
        for (int point = 0; point < grid.length; point++) {
            double value = grid[point];
            double[][] predictions =
                    probe.predict(rows, column, row -> change.applyAsDouble(probe.input(row, column), value));
            for (int row = 0; row < rows; row++) {
                for (int entry = 0; entry < target.width(); entry++) {
                    means[point][entry] += probe.weight(row) / total * predictions[row][entry];
                }
            }
        }
        return means;
    }
}
