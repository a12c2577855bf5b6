package org.cascade4j.tabular.spi;

import java.io.IOException;
import java.util.List;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.RowCursor;

/** A cursor over a table that is stored by column. */
public interface ColumnCursor extends RowCursor {
    /** Neighbouring rows. All slices and all their columns may be read at the same time. */
    interface Slice {
        /** Returns how many rows it has. */
        int rows();

        /** Gives the sink one column's cells. A column that is passed over once is not read again. */
        void read(int column, CellSink cells);
    }

    /**
     * Moves on by at most this many rows, and returns them, valid until the next call; none after the last.
     *
     * @throws IOException if they cannot be read
     */
    List<Slice> advance(int maxRows) throws IOException;

    @Override
    default boolean next(CellSink row) throws IOException {
        List<Slice> slices = advance(1);
        for (int column = 0; !slices.isEmpty() && column < columns().size(); column++) {
            slices.get(0).read(column, row);
        }
        return !slices.isEmpty();
    }
}
