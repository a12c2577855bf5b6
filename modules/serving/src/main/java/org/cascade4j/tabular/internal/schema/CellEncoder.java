package org.cascade4j.tabular.internal.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.text.CellParser;
import org.cascade4j.tabular.internal.text.LevelIndex;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Temporals;
import org.jspecify.annotations.Nullable;

/** Turns one row of Java values into one number a column, as a file of that one row would give. Safe for several threads. */
public final class CellEncoder {
    private static final String SOURCE = "the row";

    private final List<InputColumn> features;
    private final Missing missing;
    private final List<ToDoubleFunction<Object>> readers = new ArrayList<>();

    public CellEncoder(Schema schema) {
        features = schema.features();
        missing = new Missing(schema.missing(), schema.notMissing());
        features.forEach(feature -> readers.add(reader(feature, missing)));
    }

    /** What turns a cell into a number, which is infinite if the cell is not of the column's kind. */
    public static ToDoubleFunction<Object> reader(InputColumn feature, Missing missing) {
        if (feature instanceof CategoricalColumn category) {
            LevelIndex levels = new LevelIndex(category.levels(), category.matchCase());
            return cell -> {
                int level = levels.indexOf(cell, category.spelling(), missing);
                return level == LevelIndex.UNSEEN && missing.includes(Temporals.text(cell)) ? Double.NaN : level;
            };
        }
        return feature instanceof SparseColumn sparse
                ? cell -> SparseScores.of(sparse, cell, missing)[sparse.score()]
                : parser((NumericColumn) feature, missing)::parseValue;
    }

    private static CellParser parser(NumericColumn column, Missing missing) {
        return new CellParser(column.kind(), column.unit(), column.spelling(), missing);
    }

    /**
     * One number for each of the schema's features.
     *
     * @throws InvalidInputException if a column is absent, or its value is not of the column's kind
     */
    public double[] encode(Map<String, ?> row) {
        double[] values = new double[features.size()];
        for (int index = 0; index < values.length; index++) {
            String name = features.get(index).name();
            Object cell = cell(row, name);
            if (features.get(index) instanceof SparseColumn sparse) {
                if (sparse.score() == 0) {
                    System.arraycopy(
                            SparseScores.of(sparse, cell, missing),
                            0,
                            values,
                            index,
                            sparse.weights().width());
                }
                continue;
            }
            values[index] = readers.get(index).applyAsDouble(cell == null ? "" : cell);
            if (Double.isInfinite(values[index])) {
                String text = Temporals.text(cell);
                throw new BadCell(text, parser((NumericColumn) features.get(index), missing))
                        .refusal(SOURCE + ", column " + Names.quote(name) + ": " + Names.quote(text), List.of());
            }
        }
        return values;
    }

    /** A row's value in a column, whose name may differ in letter case or spacing. */
    public static @Nullable Object cell(Map<String, ?> row, String name) {
        return row.get(row.containsKey(name) ? name : keyOf(name, row));
    }

    private static String keyOf(String name, Map<String, ?> row) {
        List<String> keys = List.copyOf(row.keySet());
        int index = new ColumnIndex(SOURCE, Layout.named(null, keys)).find(name);
        if (index < 0) {
            throw new InvalidInputException(
                    SOURCE + " lacks the column " + Names.quote(name) + "; give null for a missing value");
        }
        return keys.get(index);
    }
}
