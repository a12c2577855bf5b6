package org.cascade4j.tabular.source;

import java.util.Collections;
import java.util.List;

/** Rows of numbers. Without names, the columns' names are empty, and they are matched by position. */
final class ArrayCursor implements RowCursor {
    private final List<TableColumn> columns;
    private final double[][] rows;
    private int next;

    ArrayCursor(List<String> names, double[][] rows) {
        this.rows = rows;
        columns = (names.isEmpty() && rows.length > 0 ? Collections.nCopies(rows[0].length, "") : names)
                .stream().map(name -> new TableColumn(name, ColumnKind.NUMBER)).toList();
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public boolean next(CellSink row) {
        if (next == rows.length) {
            return false;
        }
        for (double value : rows[next++]) {
            row.add(value);
        }
        return true;
    }

    @Override
    public long rowCount() {
        return rows.length;
    }
}
