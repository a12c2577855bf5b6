package org.cascade4j.export.internal.report;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cascade4j.export.internal.svg.Axis;
import org.cascade4j.export.internal.svg.Chart;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.score.ScoredRows;
import org.cascade4j.tabular.source.ColumnKind;

/** What a model of two numeric columns predicts for its first target across their plane, under some actual rows. */
final class DecisionSurface {
    private static final int CELLS = 160;
    private static final int MAX_POINTS = 600;
    private static final int MAX_NAMED_CLASSES = 12;
    private static final int BANDS = 12;

    private final TrainedModel model;
    private final Target target;
    private final Axis across;
    private final Axis up;
    private final Axis values;

    /** A point is {x, y, actual target}. */
    private DecisionSurface(TrainedModel model, List<double[]> points) {
        this.model = model;
        target = model.schema().targets().get(0);
        across = Axis.linear(
                model.schema().features().get(0).name(), points.stream().mapToDouble(point -> point[0]));
        up = Axis.linear(
                model.schema().features().get(1).name(), points.stream().mapToDouble(point -> point[1]));
        values = Axis.linear("", points.stream().mapToDouble(point -> point[2]));
    }

    private static boolean suits(Schema schema) {
        return schema.features().size() == 2
                && schema.features().stream()
                        .allMatch(column -> column instanceof NumericColumn && column.kind() != ColumnKind.DATE);
    }

    /** Nothing for a model of other columns. */
    static List<Markup> draw(TrainedModel model, ScoredRows rows) {
        int count = suits(model.schema()) ? Math.min(rows.size(), MAX_POINTS) : 0;
        List<double[]> points = IntStream.range(0, count)
                .map(index -> (int) ((long) index * rows.size() / count))
                .mapToObj(row -> new double[] {rows.inputs()[row][0], rows.inputs()[row][1], rows.targets()[row][0]})
                .filter(point ->
                        !Double.isNaN(point[0] + point[1]) && !(model.schema().isClassification() && point[2] < 0))
                .toList();
        return points.isEmpty() ? List.of() : List.of(new DecisionSurface(model, points).draw(points));
    }

    private Markup draw(List<double[]> points) {
        Chart chart = new Chart("Decision surface, with actual rows", across, up);
        regions(chart)
                .forEach((colour, path) -> chart.marks()
                        .add(
                                "<path fill=\"{}\" opacity=\"{}\" shape-rendering=\"crispEdges\" d=\"{}\"/>\n",
                                colour,
                                target.classes().isEmpty() ? 0.8 : 0.3,
                                path));
        points.forEach(point -> chart.dot(point[0], point[1], colour(point[2])));
        IntStream.range(0, Math.min(target.classes().size(), MAX_NAMED_CLASSES))
                .forEach(index -> chart.legend(target.classes().get(index), colour(index)));
        for (int band = 0; target.classes().isEmpty() && band < BANDS; band++) {
            double middle = values.at((band + 0.5) / BANDS);
            chart.legend(TextTable.figure(middle, 3), colour(middle));
        }
        return chart.draw();
    }

    /** For each colour, a path of the runs of cells that have it. */
    private Map<String, Markup> regions(Chart chart) {
        String[] colours = new String[CELLS * CELLS];
        model.cascade()
                .columnPredictor(colours.length)
                .predict(
                        colours.length,
                        (columns, cell) -> {
                            int line = cell / CELLS;
                            columns[0] = across.at((cell % CELLS + 0.5) / CELLS);
                            columns[1] = up.at((line + 0.5) / CELLS);
                        },
                        (cell, prediction) -> colours[cell] = colour(
                                target.classes().isEmpty()
                                        ? prediction[0]
                                        : Vectors.argMax(prediction, 0, target.width())));
        Map<String, Markup> paths = new TreeMap<>();
        for (int line = 0; line < CELLS; line++) {
            for (int start = 0, end = 1; start < CELLS; end++) {
                String colour = colours[line * CELLS + start];
                if (end == CELLS || !colours[line * CELLS + end].equals(colour)) {
                    double left = chart.x(across.at((double) start / CELLS));
                    paths.computeIfAbsent(colour, unseen -> new Markup())
                            .add(
                                    "M{} {}H{}V{}H{}z",
                                    left,
                                    chart.y(up.at((double) line / CELLS)),
                                    chart.x(across.at((double) end / CELLS)),
                                    chart.y(up.at((line + 1.0) / CELLS)),
                                    left);
                    start = end;
                }
            }
        }
        return paths;
    }

    /** A class's colour, or a value's, from dark blue to light yellow. */
    private String colour(double value) {
        if (!target.classes().isEmpty()) {
            return Chart.colour((int) value);
        }
        int band = Math.max(0, Math.min((int) (BANDS * values.share(value)), BANDS - 1));
        return "hsl(" + (250 - 18 * band) + ",65%," + (28 + 4 * band) + "%)";
    }
}
