package org.cascade4j.tabular.spi;

import java.io.IOException;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.RowCursor;

/** A cursor over a table that is stored by column. */
public interface ColumnCursor extends RowCursor {
    /**
     * Moves on by at most this many rows, and returns by how many; 0 after the last.
     *
     * @throws IOException if they cannot be read
     */
    int advance(int maxRows) throws IOException;

    /**
     * Gives the sink one column's cells in the rows of the latest {@link #advance}. A column that is passed over once is not read again. Different columns may be read at the same time.
     */
    void read(int column, int rows, CellSink cells);
}
