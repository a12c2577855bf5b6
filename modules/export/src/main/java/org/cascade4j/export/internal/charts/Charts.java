package org.cascade4j.export.internal.charts;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.export.Report;
import org.cascade4j.export.internal.svg.Axis;
import org.cascade4j.export.internal.svg.Chart;

/** Draws your own figures in the style of the {@link Report}. */
public final class Charts {
    private Charts() {}

    /**
     * Returns an SVG chart with a line for each series. The y axis is logarithmic if the values are positive and span
     * more than a factor of 20.
     *
     * @param series each line's points, as {x, y}, by its name
     * @throws InvalidInputException if there is no point, or one is not two finite numbers
     */
    public static String lines(String title, String xLabel, String yLabel, Map<String, List<double[]>> series) {
        List<double[]> all = series.values().stream().flatMap(List::stream).toList();
        if (all.isEmpty()
                || !all.stream()
                        .allMatch(point ->
                                point.length == 2 && Arrays.stream(point).allMatch(Double::isFinite))) {
            throw new InvalidInputException("a chart needs points, each of two finite numbers");
        }
        Chart chart = new Chart(
                title,
                Axis.linear(xLabel, all.stream().mapToDouble(point -> point[0])),
                Axis.fitting(yLabel, all.stream().mapToDouble(point -> point[1])));
        series.forEach(chart::line);
        return chart.draw().toString();
    }
}
