package org.cascade4j.export.internal.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.metrics.ClassMetrics;
import org.cascade4j.tabular.metrics.Decisions;
import org.cascade4j.tabular.metrics.Metrics;
import org.cascade4j.tabular.metrics.OperatingPoint;
import org.jspecify.annotations.Nullable;

/** The tables of a class target: its thresholds, and its confusion matrix. */
final class ClassTables {
    private static final int MAX_CLASSES = 40;
    private static final int MAX_PAIRS = 25;

    private ClassTables() {}

    /** The tables by their headings. With too many classes for a matrix, the commonest mistakes are listed. */
    static Map<String, Markup> of(Metrics metrics) {
        Map<String, Markup> tables = new LinkedHashMap<>();
        Decisions decisions = metrics.decisions();
        if (decisions != null) {
            tables.put(
                    "Thresholds on the probability of " + Words.quote(decisions.positiveClass()),
                    thresholds(decisions));
        }
        if (metrics.classes().size() > MAX_CLASSES) {
            tables.put("The commonest mistakes", commonestMistakes(metrics));
        } else {
            tables.put("Confusion matrix", confusion(metrics));
        }
        return tables;
    }

    private static Markup thresholds(Decisions decisions) {
        TextTable table = new TextTable(1, List.of("threshold", "flagged", "precision", "recall", "F1", "lift"));
        for (OperatingPoint point : decisions.thresholds()) {
            table.add(List.of(
                    TextTable.figure(point.threshold(), 4),
                    fixed(point.flagged()),
                    fixed(point.precision()),
                    fixed(point.recall()),
                    fixed(point.f1()),
                    fixed(point.lift())));
        }
        return Markup.table(table, true);
    }

    private static String fixed(@Nullable Double share) {
        return share == null ? "" : String.format(Locale.ROOT, "%.3f", share);
    }

    private static Markup confusion(Metrics metrics) {
        List<String> labels =
                metrics.classes().stream().map(ClassMetrics::label).toList();
        Markup table =
                new Markup().add("<div class=\"scroll\"><table class=\"matrix\"><tr><th>predicted →<br>actual ↓</th>");
        boolean upright = labels.size() > 6 && labels.stream().anyMatch(label -> label.length() > 2);
        labels.forEach(label -> table.add(
                "<th title=\"{}\"><span class=\"{}\">{}</span></th>",
                label,
                upright ? "upright" : "",
                Markup.shortened(label, 20)));
        table.add("<th>precision</th><th>recall</th>");
        for (int actual = 0; actual < labels.size(); actual++) {
            List<Long> row = metrics.confusion().get(actual);
            double total = (double) row.stream().mapToLong(Long::longValue).sum();
            table.add("</tr>\n<tr><th>{}</th>", Markup.shortened(labels.get(actual), 30));
            for (int predicted = 0; predicted < row.size(); predicted++) {
                long count = row.get(predicted);
                if (count == 0) {
                    table.add("<td></td>");
                } else {
                    table.add(
                            "<td style=\"background:rgba({},{})\">{}</td>",
                            predicted == actual ? "0,114,178" : "213,94,0",
                            0.1 + 0.45 * Math.sqrt(count / total),
                            count);
                }
            }
            ClassMetrics own = metrics.classes().get(actual);
            table.add("<td>{}</td><td>{}</td>", fixed(own.precision()), fixed(own.recall()));
        }
        return table.add("</tr></table></div>\n");
    }

    private static Markup commonestMistakes(Metrics metrics) {
        record Mistake(int actual, int predicted, long rows) {}
        List<ClassMetrics> classes = metrics.classes();
        TextTable table = new TextTable(2, List.of("actual", "predicted", "rows"));
        IntStream.range(0, metrics.confusion().size())
                .boxed()
                .flatMap(actual -> IntStream.range(0, classes.size())
                        .mapToObj(predicted -> new Mistake(
                                actual,
                                predicted,
                                metrics.confusion().get(actual).get(predicted))))
                .filter(mistake -> mistake.actual != mistake.predicted && mistake.rows > 0)
                .sorted(Comparator.comparingLong(mistake -> -mistake.rows))
                .limit(MAX_PAIRS)
                .forEach(mistake -> table.add(List.of(
                        classes.get(mistake.actual).label(),
                        classes.get(mistake.predicted).label(),
                        Long.toString(mistake.rows))));
        return Markup.table(table, false);
    }
}
