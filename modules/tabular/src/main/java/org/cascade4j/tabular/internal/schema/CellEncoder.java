package org.cascade4j.tabular.internal.schema;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.read.Format;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Row;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Missing;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one row that is given as Java values. Numbers and levels in their usual spelling are quick; anything else is
 * read as a table of one cell, so that it means what it would in a file. Safe for several threads.
 */
public final class CellEncoder {
    private static final String SOURCE = "the row";

    private final Schema schema;
    private final ReadOptions options;
    private final Missing missing;
    private final int inputs;

    /** For each feature, the index of each of its levels. */
    private final List<Map<String, Integer>> levels = new ArrayList<>();

    public CellEncoder(Schema schema) {
        this.schema = schema;
        options = ReadOptions.DEFAULTS.following(schema.missing(), false);
        missing = new Missing(schema.missing());
        inputs = schema.inputs();
        for (InputColumn feature : schema.features()) {
            Map<String, Integer> indices = new HashMap<>();
            if (feature instanceof CategoricalColumn category) {
                category.levels().forEach(level -> indices.put(level, indices.size()));
            }
            levels.add(indices);
        }
    }

    public double[] encode(Map<String, ?> row) {
        double[] values = new double[inputs];
        int at = 0;
        for (int index = 0; index < levels.size(); index++) {
            InputColumn feature = schema.features().get(index);
            Object cell = row.get(row.containsKey(feature.name()) ? feature.name() : keyOf(feature.name(), row));
            Integer level = cell instanceof String text ? levels.get(index).get(text) : null;
            if (level != null) {
                values[at + level] = 1;
            } else if (feature instanceof NumericColumn quantity
                    && quantity.kind() == ColumnKind.NUMBER
                    && cell instanceof Number number
                    && !Double.isInfinite(number.doubleValue())) {
                quantity.encode(missing.includes(number.doubleValue()) ? Double.NaN : number.doubleValue(), values, at);
            } else {
                read(feature, text(cell), values, at);
            }
            at += feature.width();
        }
        return values;
    }

    private static String keyOf(String name, Map<String, ?> row) {
        List<String> keys = List.copyOf(row.keySet());
        int index = new ColumnIndex(SOURCE, layout(keys)).find(name);
        if (index < 0) {
            throw new InvalidInputException(
                    SOURCE + " lacks the column " + Names.quote(name) + "; give null for a missing value");
        }
        return keys.get(index);
    }

    private static Layout layout(List<String> names) {
        return new Layout(Format.CSV, names, true, Map.of(), List.of(), null);
    }

    private static String text(@Nullable Object cell) {
        return Objects.toString(cell instanceof ZonedDateTime time ? time.toInstant() : cell, "");
    }

    private void read(InputColumn feature, String cell, double[] values, int at) {
        Row row = new Row();
        row.add(cell);
        Table table = Table.of(SOURCE, layout(List.of(feature.name())), options, List.of(row));
        CellProblems findings = new CellProblems(table, "");
        InputColumn.Encoder encoder = feature.bind(table.column(0), findings);
        if (findings.bad().contains(0)) {
            throw new InvalidInputException(findings.bad().first());
        }
        encoder.encode(0, values, at);
    }
}
