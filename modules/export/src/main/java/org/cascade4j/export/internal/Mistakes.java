package org.cascade4j.export.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.score.EvaluationSet;
import org.cascade4j.tabular.internal.text.TextTable;

/** Where a model is wrong: the confusion matrix for classes, and predicted against actual for values. */
final class Mistakes {
    private static final int MAX_CLASSES = 40;
    private static final int MAX_PAIRS = 25;
    private static final int MAX_POINTS = 1000;

    private Mistakes() {}

    /** With too many classes for a matrix, it lists the commonest mistakes. */
    static Markup confusion(List<String> labels, List<long[]> counts) {
        if (labels.size() > MAX_CLASSES) {
            return commonest(labels, counts);
        }
        Markup table = new Markup().add("<div><table class=\"matrix\"><tr><th>actual \\ predicted</th>");
        boolean upright = labels.size() > 6 && labels.stream().anyMatch(label -> label.length() > 2);
        labels.forEach(label -> table.add(
                "<th title=\"{}\"><span class=\"{}\">{}</span></th>",
                label,
                upright ? "upright" : "",
                Markup.shortened(label, 20)));
        for (int actual = 0; actual < labels.size(); actual++) {
            long[] row = counts.get(actual);
            double total = (double) Arrays.stream(row).sum();
            table.add("</tr>\n<tr><th>{}</th>", Markup.shortened(labels.get(actual), 30));
            for (int predicted = 0; predicted < row.length; predicted++) {
                if (row[predicted] == 0) {
                    table.add("<td></td>");
                } else {
                    table.add(
                            "<td style=\"background:rgba({},{})\">{}</td>",
                            predicted == actual ? "0,114,178" : "213,94,0",
                            0.1 + 0.45 * Math.sqrt(row[predicted] / total),
                            row[predicted]);
                }
            }
        }
        return table.add("</tr></table></div>\n");
    }

    private static Markup commonest(List<String> labels, List<long[]> counts) {
        int size = labels.size();
        TextTable grid = new TextTable(2, List.of("actual", "predicted", "rows"));
        IntStream.range(0, size * size)
                .filter(cell -> cell / size != cell % size && counts.get(cell / size)[cell % size] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(cell -> -counts.get(cell / size)[cell % size]))
                .limit(MAX_PAIRS)
                .forEach(cell -> grid.add(List.of(
                        labels.get(cell / size),
                        labels.get(cell % size),
                        Long.toString(counts.get(cell / size)[cell % size]))));
        return new Markup().add("<p>The commonest mistakes:</p>{}", Markup.table(grid));
    }

    static Markup scatter(Trained model, List<EvaluationSet> held, int target) {
        List<double[]> points = new ArrayList<>();
        for (Sampled sample : Sampled.of(held, MAX_POINTS)) {
            double[][] predictions = sample.predict(model.fitted().preprocessor(), 0, 0);
            IntStream.range(0, sample.size())
                    .forEach(row ->
                            points.add(new double[] {sample.targets().get(row)[target], predictions[row][target]}));
        }
        Axis actual = Axis.linear("actual", points.stream().flatMapToDouble(Arrays::stream));
        Chart chart = new Chart(actual, new Axis("predicted", actual.min(), actual.max(), false), true);
        points.forEach(point -> chart.dot(point[0], point[1], Chart.colour(0)));
        return chart.guide("no error", actual.min(), actual.min(), actual.max(), actual.max())
                .draw("Predicted against actual", false);
    }
}
