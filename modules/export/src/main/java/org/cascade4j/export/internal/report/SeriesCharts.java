package org.cascade4j.export.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.export.internal.svg.Axis;
import org.cascade4j.export.internal.svg.Chart;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.model.forecast.Series;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.util.Quantiles;
import org.cascade4j.tabular.internal.score.ScoredRows;
import org.cascade4j.tabular.internal.text.Numbers;

/** A few series of the first target: their recent history, the forecast with its interval, and any later values that were measured. */
final class SeriesCharts {
    private static final int MAX_CHARTS = 6;
    /** The history shown is this many years, and at least and at most so many steps. More would crowd the forecast out. */
    private static final int YEARS = 2;

    private static final int MIN_HISTORY = 48;
    private static final int MAX_HISTORY = 180;
    private static final double HORIZON_SHARE = 0.4;
    private static final double LEVEL = 0.8;

    private final TrainedModel model;
    private final Forecaster forecaster;
    private final SeriesLayout layout;
    private final ScoredRows sample;

    private SeriesCharts(TrainedModel model, ScoredRows sample) {
        this.model = model;
        this.sample = sample;
        forecaster = model.extrapolation().forecasters().get(0);
        layout = forecaster.layout();
    }

    static List<Markup> draw(TrainedModel model, ScoredRows sample) {
        SeriesCharts charts = new SeriesCharts(model, sample);
        return charts.forecaster.series().entrySet().stream()
                .sorted(Comparator.comparingDouble(
                        entry -> -Math.abs(entry.getValue().level())))
                .limit(MAX_CHARTS)
                .map(entry -> charts.draw(entry.getKey(), entry.getValue()))
                .toList();
    }

    private Markup draw(List<Double> key, Series series) {
        double[] values = series.values();
        int shown = (int) Math.min(
                Math.max(MIN_HISTORY, (long) YEARS * layout.stepsPerYear()), Math.min(values.length, MAX_HISTORY));
        int horizon = (int) Math.max(2, HORIZON_SHARE * shown);
        List<double[]> history = IntStream.range(values.length - shown, values.length)
                .filter(at -> !Double.isNaN(values[at]))
                .mapToObj(at -> new double[] {time(series.last() - values.length + 1 + at), values[at]})
                .toList();
        List<double[]> actual = IntStream.range(0, sample.size())
                .filter(row -> layout.keyOf(sample.inputs()[row]).equals(key))
                .mapToObj(row -> new double[] {sample.inputs()[row][layout.timeColumn()], sample.targets()[row][0]})
                .filter(point -> point[0] > time(series.last() + 0.5) && point[0] < time(series.last() + horizon + 0.5))
                .toList();
        // The forecast and its band set out from the last value.
        double[] last = history.get(history.size() - 1);
        List<double[]> forecast = new ArrayList<>(List.of(last));
        List<double[]> outline = new ArrayList<>(model.intervals().isEmpty() ? List.of() : List.of(last));
        double[] row = usualRow(key);
        for (int ahead = 1; ahead <= horizon; ahead++) {
            double time = time(series.last() + ahead);
            row[layout.timeColumn()] = time;
            double value = forecaster.predict(
                    row, model.cascade().predict(model.cascade().encode(row))[0]);
            forecast.add(new double[] {time, value});
            if (!model.intervals().isEmpty()) {
                double[] bounds = model.bounds(row, 0, value, LEVEL);
                outline.add(0, new double[] {time, bounds[0]});
                outline.add(new double[] {time, bounds[1]});
            }
        }
        List<double[]> all = Stream.of(history, actual, forecast, outline)
                .flatMap(List::stream)
                .toList();
        String timeName = model.schema().features().get(layout.timeColumn()).name();
        DoubleStream times = all.stream().mapToDouble(point -> point[0]);
        Chart chart = new Chart(
                title(key),
                layout.dated() ? Axis.dates(timeName, times) : Axis.linear(timeName, times),
                Axis.linear(model.schema().targets().get(0).name(), all.stream().mapToDouble(point -> point[1])));
        if (!outline.isEmpty()) {
            chart.band(Math.round(100 * LEVEL) + "% interval", outline);
        }
        chart.curve("history", history).curve("forecast", forecast);
        return (actual.isEmpty() ? chart : chart.scatter("actual", actual)).draw();
    }

    private double time(double step) {
        return layout.end() + step * layout.spacing();
    }

    /** A row of this series in which every other number is its median there, and every other level its commonest. */
    private double[] usualRow(List<Double> key) {
        List<double[]> own = Arrays.stream(sample.inputs())
                .filter(row -> layout.keyOf(row).equals(key))
                .toList();
        List<double[]> rows = own.isEmpty() ? List.of(model.typicalRows().rows()) : own;
        double[] usual = new double[model.schema().features().size()];
        Arrays.setAll(usual, column -> {
            double[] values = rows.stream().mapToDouble(row -> row[column]).toArray();
            return model.schema().features().get(column) instanceof CategoricalColumn
                    ? Arrays.stream(values)
                            .boxed()
                            .collect(Collectors.groupingBy(level -> level, TreeMap::new, Collectors.counting()))
                            .entrySet()
                            .stream()
                            .max(Map.Entry.comparingByValue())
                            .orElseThrow()
                            .getKey()
                    : Quantiles.weighted(values, row -> 1, 0.5);
        });
        IntStream.range(0, key.size()).forEach(i -> usual[layout.keyColumns().get(i)] = key.get(i));
        return usual;
    }

    private String title(List<Double> key) {
        return key.isEmpty()
                ? "The series"
                : IntStream.range(0, key.size())
                        .mapToObj(i -> {
                            InputColumn column = model.schema()
                                    .features()
                                    .get(layout.keyColumns().get(i));
                            return column instanceof CategoricalColumn category
                                    ? category.levels().get(key.get(i).intValue())
                                    : column.name() + " " + Numbers.format(key.get(i));
                        })
                        .collect(Collectors.joining(", "));
    }
}
