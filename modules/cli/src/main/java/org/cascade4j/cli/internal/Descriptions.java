package org.cascade4j.cli.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cascade4j.GrowthStep;
import org.cascade4j.StopReason;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.score.Metrics;
import org.cascade4j.tabular.internal.text.TextTable;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** Models, runs and metrics in words and tables. */
final class Descriptions {
    private static final int DIGITS = 4;
    private static final int MAX_COLUMNS = 100;
    private static final int MAX_CLASSES_ACROSS = 40;

    private Descriptions() {}

    /** A line for each column. In a wide table, columns that are taken alike share one. */
    static TextTable columns(Schema schema) {
        Map<String, String> uses = schema.describe();
        TextTable grid = new TextTable(2, List.of("column", "taken as"));
        if (uses.size() <= MAX_COLUMNS) {
            uses.forEach((name, use) -> grid.add(List.of(name, use)));
        } else {
            Map<String, List<String>> groups = new LinkedHashMap<>();
            uses.forEach((name, use) ->
                    groups.computeIfAbsent(use, unseen -> new ArrayList<>()).add(name));
            groups.forEach((use, names) -> grid.add(
                    List.of(names.get(0) + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : ""), use)));
        }
        return grid;
    }

    static String rows(DataSplits problem) {
        return "Rows: " + problem.train().rows().size() + " to train on"
                + (problem.validation() == null
                        ? ""
                        : ", " + problem.validation().rows().size() + " to validate on")
                + (problem.test() == null ? "" : ", " + problem.test().rows().size() + " to test on");
    }

    static String step(GrowthStep step) {
        return Texts.count(step.hiddenUnits(), "unit") + ": train " + TextTable.figure(step.trainError(), DIGITS)
                + (step.validationError() == null
                        ? ""
                        : ", validation " + TextTable.figure(step.validationError(), DIGITS))
                + ", epoch " + step.epochs();
    }

    static String size(int hiddenUnits, int layers, int connections, int members) {
        return (members > 1 ? members + " networks, each of " : "") + Texts.count(hiddenUnits, "hidden unit") + " in "
                + Texts.count(layers, "layer") + ", " + Texts.count(connections, "connection");
    }

    static String why(StopReason reason) {
        return switch (reason) {
            case VICTORY -> "the training rows were learned";
            case NO_IMPROVEMENT -> "more units did not lower the validation error";
            case MAX_UNITS -> "it reached --max-units";
            case MEMORY -> "more units would not fit in memory";
            case TIME_LIMIT -> "the time limit ran out";
            case INTERRUPTED -> "it was interrupted";
        };
    }

    static String outcome(Outcome outcome) {
        return run(outcome) + "\n\n" + metrics("", outcome.metrics()).text() + "\nSaved "
                + Names.printable(outcome.model()) + "\n";
    }

    static String run(Outcome outcome) {
        return Names.of(outcome.algorithm()) + " grew "
                + size(outcome.hiddenUnits(), outcome.layers(), outcome.connections(), outcome.members())
                + ".\nIt took " + Texts.count(outcome.epochs(), "epoch") + " and "
                + TextTable.figure(outcome.seconds(), 2)
                + " s on the "
                + outcome.engine() + " engine, and stopped because " + why(outcome.stopReason()) + ".";
    }

    static TextTable metrics(String title, Map<String, Metrics> rows) {
        boolean classes = rows.values().iterator().next().errorRate() != null;
        TextTable grid = new TextTable(
                1,
                classes
                        ? List.of(title, "rows", "error rate", "log loss", "AUC")
                        : List.of(title, "rows", "RMSE", "MAE", "FVU", "R²"));
        rows.forEach((name, m) -> {
            Stream<@Nullable Double> figures = classes
                    ? Stream.of(m.errorRate(), m.logLoss(), m.auc())
                    : Stream.of(m.rmse(), m.mae(), m.fvu(), m.r2());
            grid.add(Stream.concat(
                            Stream.of(name, Long.toString(m.rows())),
                            figures.map(figure -> TextTable.figure(figure, DIGITS)))
                    .toList());
        });
        return grid;
    }

    static String evaluation(Metrics metrics, Schema schema) {
        Map<String, Metrics> targets = metrics.targets() != null
                ? metrics.targets()
                : Map.of(schema.targets().get(0).name(), metrics);
        Map<String, Metrics> rows = new LinkedHashMap<>(targets);
        if (targets.size() > 1) {
            rows.put("(all)", metrics);
        }
        StringBuilder text = new StringBuilder(metrics("target", rows).text());
        targets.forEach((name, own) -> {
            if (own.classes() != null && own.confusion() != null) {
                text.append('\n').append(classes(name, own.classes(), own.confusion()));
            }
        });
        return text.toString();
    }

    private static String classes(String target, List<Metrics.OfClass> classes, List<long[]> confusion) {
        TextTable rates = new TextTable(1, List.of(target, "rows", "precision", "recall"));
        TextTable matrix = new TextTable(
                1,
                Stream.concat(Stream.of("actual \\ predicted"), classes.stream().map(Metrics.OfClass::label))
                        .toList());
        for (int index = 0; index < classes.size(); index++) {
            Metrics.OfClass each = classes.get(index);
            rates.add(List.of(
                    each.label(),
                    Long.toString(each.rows()),
                    TextTable.figure(each.precision(), DIGITS),
                    TextTable.figure(each.recall(), DIGITS)));
            matrix.add(Stream.concat(
                            Stream.of(each.label()),
                            Arrays.stream(confusion.get(index)).mapToObj(Long::toString))
                    .toList());
        }
        return rates.text() + "\n"
                + (classes.size() > MAX_CLASSES_ACROSS
                        ? "The confusion matrix is too wide to print; --json has it.\n"
                        : "Confusion matrix:\n" + matrix.text());
    }

    static String history(List<GrowthStep> history, int kept) {
        TextTable grid =
                new TextTable(0, List.of("units", "layers", "epochs", "train error", "validation error", "decay", ""));
        for (GrowthStep step : history) {
            grid.add(List.of(
                    Integer.toString(step.hiddenUnits()),
                    Integer.toString(step.layers()),
                    Long.toString(step.epochs()),
                    TextTable.figure(step.trainError(), DIGITS),
                    TextTable.figure(step.validationError(), DIGITS),
                    TextTable.figure(step.decay(), DIGITS),
                    step.hiddenUnits() == kept ? "kept" : ""));
        }
        return grid.text();
    }
}
