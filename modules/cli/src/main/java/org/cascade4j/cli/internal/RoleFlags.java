package org.cascade4j.cli.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.dataset.ColumnRoles;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.text.Numbers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what the columns are. */
final class RoleFlags {
    @Option(
            names = "--target",
            paramLabel = "COL",
            description = "What to predict, by name or position from 1 (default: the last column). Repeats.")
    private List<String> targets = new ArrayList<>();

    @Option(
            names = "--task",
            paramLabel = "TASK",
            description = "classification or regression (default: by the target's values).")
    private @Nullable Task task;

    @Option(names = "--ignore", paramLabel = "COL", description = "A column to leave out. Repeats.")
    private List<String> ignored = new ArrayList<>();

    @Option(names = "--numeric", paramLabel = "COL", description = "Take a column as numbers. Repeats.")
    private List<String> numeric = new ArrayList<>();

    @Option(names = "--categorical", paramLabel = "COL", description = "Take a column as categories. Repeats.")
    private List<String> categorical = new ArrayList<>();

    @Option(names = "--boolean", paramLabel = "COL", description = "Take a column as true and false. Repeats.")
    private List<String> booleans = new ArrayList<>();

    @Option(names = "--date", paramLabel = "COL", description = "Take a column as dates. Repeats.")
    private List<String> dates = new ArrayList<>();

    @Option(names = "--match-case", description = "Keep levels apart that differ only in letter case.")
    private boolean matchCase;

    @Option(names = "--weight", paramLabel = "COL", description = "The rows' weights: 2 counts a row twice.")
    private @Nullable String weight;

    @Option(
            names = "--class-weight",
            paramLabel = "CLASS=W",
            description = "A class's weight, or the word balanced. Repeats.")
    private List<String> classWeights = new ArrayList<>();

    ColumnRoles roles() {
        Map<String, ColumnKind> kinds = new LinkedHashMap<>();
        Map.of(
                        ColumnKind.NUMBER,
                        numeric,
                        ColumnKind.CATEGORY,
                        categorical,
                        ColumnKind.BOOLEAN,
                        booleans,
                        ColumnKind.DATE,
                        dates)
                .forEach((kind, columns) -> columns.forEach(column -> {
                    if (kinds.computeIfAbsent(column, unseen -> kind) != kind) {
                        throw new InvalidInputException("the column " + Names.quote(column) + " is given two kinds");
                    }
                }));
        Map<String, Double> factors = new LinkedHashMap<>();
        for (String given : classWeights) {
            int equals = given.lastIndexOf('=');
            double factor = Numbers.parse(given.substring(equals + 1), '.');
            if (equals > 0 && !Double.isNaN(factor)) {
                factors.put(given.substring(0, equals), factor);
            } else if (!given.equals("balanced")) {
                throw new InvalidInputException(
                        "--class-weight takes CLASS=WEIGHT or balanced, not " + Names.quote(given));
            }
        }
        return new ColumnRoles(
                targets, task, ignored, kinds, weight, factors, classWeights.contains("balanced"), matchCase);
    }
}
