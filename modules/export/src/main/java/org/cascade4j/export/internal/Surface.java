package org.cascade4j.export.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cascade4j.spi.network.Vectors;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.schema.NumericColumn;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.score.EvaluationSet;
import org.cascade4j.tabular.internal.text.TextTable;

/** What a model of two numeric columns predicts for its first target across their plane, under the training rows. */
final class Surface {
    private static final int CELLS = 160;
    private static final int MAX_POINTS = 600;
    private static final int BANDS = 12;

    private final Trained model;
    private final NumericColumn across;
    private final NumericColumn up;
    private final Target target;
    private final Sampled points;
    private final Axis values;

    Surface(Trained model, List<EvaluationSet> train) {
        this.model = model;
        across = (NumericColumn) model.schema().features().get(0);
        up = (NumericColumn) model.schema().features().get(1);
        target = model.schema().targets().get(0);
        points = Sampled.of(train, MAX_POINTS).get(0);
        values = Axis.linear("", points.targets().stream().mapToDouble(row -> row[0]));
    }

    static boolean suits(Schema schema) {
        return schema.features().size() == 2 && schema.features().stream().allMatch(NumericColumn.class::isInstance);
    }

    Markup draw() {
        Axis x = Axis.linear(across.name(), points.columns().stream().mapToDouble(row -> row[0]));
        Axis y = Axis.linear(up.name(), points.columns().stream().mapToDouble(row -> row[across.width()]));
        Chart chart = new Chart(x, y, true);
        regions(chart, x, y)
                .forEach((colour, path) -> chart.marks()
                        .add(
                                "<path fill=\"{}\" opacity=\"{}\" shape-rendering=\"crispEdges\" d=\"{}\"/>\n",
                                colour,
                                target.classes().isEmpty() ? 0.8 : 0.3,
                                path));
        for (int row = 0; row < points.size(); row++) {
            double[] columns = points.columns().get(row);
            chart.dot(
                    columns[0], columns[across.width()], colour(points.targets().get(row)[0]));
        }
        IntStream.range(0, target.classes().size())
                .forEach(index -> chart.legend(target.classes().get(index), colour(index)));
        for (int band = BANDS - 1; target.classes().isEmpty() && band >= 0; band--) {
            double middle = values.at((band + 0.5) / BANDS);
            chart.legend(TextTable.figure(middle, 3), colour(middle));
        }
        return chart.draw("Predictions across the plane", false);
    }

    /** For each colour, a path of the runs of cells that have it. */
    private Map<String, Markup> regions(Chart chart, Axis x, Axis y) {
        String[] colours = new String[CELLS * CELLS];
        model.fitted()
                .predictor(colours.length)
                .predict(
                        colours.length,
                        (columns, cell) -> {
                            int line = cell / CELLS;
                            across.encode(x.at((cell % CELLS + 0.5) / CELLS), columns, 0);
                            up.encode(y.at((line + 0.5) / CELLS), columns, across.width());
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
                    double left = chart.x(x.at((double) start / CELLS));
                    paths.computeIfAbsent(colour, unseen -> new Markup())
                            .add(
                                    "M{} {}H{}V{}H{}z",
                                    left,
                                    chart.y(y.at((double) line / CELLS)),
                                    chart.x(x.at((double) end / CELLS)),
                                    chart.y(y.at((line + 1.0) / CELLS)),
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
