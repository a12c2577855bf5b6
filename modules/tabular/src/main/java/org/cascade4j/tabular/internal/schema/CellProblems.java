package org.cascade4j.tabular.internal.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.cascade4j.Hint;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.table.BadRows;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;

/** What reading a table's cells turned up: bad rows, and levels that the model does not know. */
public final class CellProblems {
    private static final Hint MISSING = new Hint("missing", "takes it as no value");

    private final Table table;
    private final List<Hint> hints;
    private final BadRows bad;
    private final Map<Column, Labels> categories = new LinkedHashMap<>();

    private CellProblems(Table table, List<Hint> hints) {
        this.table = table;
        this.hints = hints;
        bad = table.badRows();
    }

    /** For a table whose columns' kinds the user can still choose. */
    public static CellProblems inTraining(Table table) {
        return new CellProblems(table, List.of(MISSING, new Hint("categorical", "takes the column as levels")));
    }

    /** For a table that is read as a schema says. */
    public static CellProblems underSchema(Table table) {
        return new CellProblems(table, List.of(MISSING));
    }

    public void check(Values values) {
        values.check(table, bad, hints);
    }

    void checkLevels(Column column, Labels labels) {
        categories.put(column, labels);
    }

    /** Rows that fail the test are bad; the words follow their file and line in a message. */
    public void require(IntPredicate test, String otherwise) {
        IntStream.range(0, table.size())
                .filter(test.negate())
                .forEach(row -> bad.add(row, () -> new Warning(table.where(row) + " " + otherwise)));
    }

    public BadRows bad() {
        return bad;
    }

    /** Tells of each cell of this row that is not missing and is not one of its column's levels. */
    public void unseenLevels(int row, Consumer<Column> found) {
        categories.forEach((column, labels) -> {
            if (labels.index(row) == Labels.UNSEEN && !column.missing().includes(column.text(row))) {
                found.accept(column);
            }
        });
    }
}
