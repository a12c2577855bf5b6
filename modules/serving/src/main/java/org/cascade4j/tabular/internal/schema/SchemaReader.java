package org.cascade4j.tabular.internal.schema;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.internal.read.ExpectedColumns;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;

/** Reads tables as a schema says: it opens them, and turns their columns into one number a cell. */
public final class SchemaReader {
    private SchemaReader() {}

    /** Starts reading a source that should have the schema's columns, spelled as they were in training. */
    public static TableReader open(Schema schema, TableSource source, Consumer<Warning> warn) {
        ReadOptions given = source.options();
        ReadOptions options = given.withMissing(schema.missing().toArray(String[]::new))
                .withNotMissing(schema.notMissing().toArray(String[]::new));
        // Without a column of numbers, a first row of data cannot be told from a header.
        if (!schema.named()
                && given.header() == null
                && schema.features().stream().noneMatch(NumericColumn.class::isInstance)) {
            options = options.withHeader(false);
        }
        ExpectedColumns expected = new ExpectedColumns(schema.columns(), true, word -> isLevel(schema, word));
        TableReader reader = new TableReader(source.withOptions(options), expected, warn);
        Map<String, Integer> located = ColumnMatcher.locate(schema, reader.header());
        Map<Integer, CellFormat> spellings = new HashMap<>();
        BitSet inputs = new BitSet();
        for (InputColumn feature : schema.features()) {
            Integer index = located.get(feature.name());
            if (index != null) {
                spellings.put(index, feature.spelling());
                inputs.set(index);
                if (feature.kind() == ColumnKind.TEXT) {
                    reader.keepAllWords(index);
                }
            }
        }
        for (Target target : schema.targets()) {
            Optional.ofNullable(located.get(target.name())).ifPresent(index -> spellings.put(index, target.spelling()));
        }
        reader.expect(spellings, inputs);
        return reader;
    }

    private static boolean isLevel(Schema schema, String word) {
        return schema.features().stream()
                .anyMatch(feature -> feature instanceof CategoricalColumn category
                        && category.levels().stream().anyMatch(word::equalsIgnoreCase));
    }

    /** Each row's number in a column, as {@link InputColumn} describes it. Cells that cannot be used go to the findings. */
    public static ParsedColumn bind(InputColumn feature, Column column, CellProblems findings) {
        if (feature instanceof CategoricalColumn category) {
            return Labels.ofLevels(column, category);
        }
        return checked(new Values(column, feature.kind(), ((NumericColumn) feature).unit()), findings);
    }

    /** Each row's value or class: NaN if it is missing, and {@link Labels#UNSEEN} for an unknown class. */
    public static ParsedColumn bind(Target target, Function<String, Column> table, CellProblems findings) {
        Column first = table.apply(target.columns().get(0));
        List<String> classes = target.classes();
        if (classes.isEmpty()) {
            boolean isTime = target.unit().equals(Target.TIME_UNIT);
            return checked(new Values(first, isTime ? ColumnKind.TIME : ColumnKind.NUMBER, target.unit()), findings);
        } else if (target.columns().size() == 1) {
            return Labels.ofClasses(first, target);
        }
        IntUnaryOperator hot = hotIndex(target.columns().stream().map(table).toList());
        findings.require(row -> hot.applyAsInt(row) >= 0, "does not mark one class with a 1 among zeros");
        return hot::applyAsInt;
    }

    private static ParsedColumn checked(Values values, CellProblems findings) {
        findings.check(values);
        return values;
    }

    /** Which of the columns holds a row's 1 among zeros, or -1. True and false serve as well. */
    public static IntUnaryOperator hotIndex(List<Column> columns) {
        List<Values> values = columns.stream()
                .map(column -> new Values(column, ColumnKind.BOOLEAN, ""))
                .toList();
        return row -> {
            double[] marks = new double[values.size()];
            Arrays.setAll(marks, index -> values.get(index).get(row));
            return Vectors.hotIndex(marks, 0, marks.length);
        };
    }
}
