package org.cascade4j.tabular.internal.schema;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.table.BadRows;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;

/** What reading a table's cells turned up: bad rows, and levels that the model does not know. */
public final class CellProblems {
    private final Table table;
    private final String advice;
    private final BadRows bad;
    private final Map<Column, Labels> categories = new LinkedHashMap<>();

    /** The advice ends the message about a cell that is not of its column's kind. */
    public CellProblems(Table table, String advice) {
        this.table = table;
        this.advice = advice;
        bad = table.badRows();
    }

    public void check(Values values) {
        values.check(table, bad, advice);
    }

    void checkLevels(Column column, Labels labels) {
        categories.put(column, labels);
    }

    /** Rows that fail the test are bad; the words follow their file and line in a message. */
    public void require(IntPredicate test, String otherwise) {
        IntStream.range(0, table.size())
                .filter(test.negate())
                .forEach(row -> bad.add(row, () -> table.where(row) + " " + otherwise));
    }

    public BadRows bad() {
        return bad;
    }

    /** Tells of each cell of this row that is not missing and has no input of its own. */
    void unseenLevels(int row, Consumer<Column> found) {
        categories.forEach((column, labels) -> {
            if (labels.index(row) == Labels.UNSEEN && !column.text(row).isEmpty()) {
                found.accept(column);
            }
        });
    }
}
