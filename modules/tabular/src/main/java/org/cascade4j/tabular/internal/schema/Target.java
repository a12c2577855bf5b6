package org.cascade4j.tabular.internal.schema;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.spi.network.Vectors;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.Texts;

/**
 * Something to predict.
 *
 * @param columns one, or several that mark the class with a 1 among zeros
 * @param classes empty for a value
 * @param unit what may stand beside a value; often empty
 */
public record Target(String name, List<String> columns, List<String> classes, String unit, boolean matchCase) {
    public Target {
        columns = List.copyOf(columns);
        classes = List.copyOf(classes);
        if (columns.isEmpty() || (columns.size() > 1 && columns.size() != classes.size())) {
            throw new IllegalArgumentException("a target has one column, or one for each class");
        }
    }

    /** The length of its part of a prediction. */
    public int width() {
        return Math.max(1, classes.size());
    }

    /** Each row's value or class: NaN if it is missing, and {@link Labels#UNSEEN} for an unknown class. */
    public IntToDoubleFunction bind(Function<String, Column> table, CellProblems findings) {
        Column first = table.apply(columns.get(0));
        if (classes.isEmpty()) {
            Values values = new Values(first, ColumnKind.NUMBER, unit);
            findings.check(values);
            return values::get;
        } else if (columns.size() == 1) {
            List<String> known =
                    Stream.concat(classes.stream(), Stream.of(Labels.MISSING)).toList();
            Labels labels = new Labels(first, known, matchCase);
            return row -> labels.index(row) == classes.size() ? Double.NaN : labels.index(row);
        }
        IntUnaryOperator hot = hotIndex(columns.stream().map(table).toList());
        findings.require(row -> hot.applyAsInt(row) >= 0, "does not mark one class with a 1 among zeros");
        return hot::applyAsInt;
    }

    /** Which of the columns holds a row's 1 among zeros, or -1. */
    public static IntUnaryOperator hotIndex(List<Column> columns) {
        return row -> {
            double[] marks = new double[columns.size()];
            Arrays.setAll(marks, index -> columns.get(index).number(row));
            return Vectors.hotIndex(marks, 0, marks.length);
        };
    }

    public String describe() {
        String shown = classes.stream().limit(6).map(Names::quote).collect(Collectors.joining(", "));
        return classes.isEmpty()
                ? "target, number"
                : "target, " + Texts.count(classes.size(), "class") + ": " + shown
                        + (classes.size() > 6 ? ", ..." : "");
    }
}
