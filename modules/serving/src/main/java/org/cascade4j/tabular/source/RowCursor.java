package org.cascade4j.tabular.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One pass over a table's rows. Implement it to read from a store that {@link TableSource} has no method for. */
public interface RowCursor extends Closeable {
    /** Starts a pass. */
    @FunctionalInterface
    interface Opener {
        /**
         * Returns a cursor before the first row.
         *
         * @throws IOException if the rows cannot be reached
         */
        RowCursor open() throws IOException;
    }

    /** Returns the columns, or none if the rows are a sheet's, whose header is to be found among them. */
    List<TableColumn> columns();

    /**
     * Gives the sink the next row's cells, one for each column.
     *
     * @return false, having given none, after the last row
     * @throws IOException if the row cannot be read
     */
    boolean next(CellSink row) throws IOException;

    /** Returns how many rows there are in all, or -1 if that is unknown. */
    default long rowCount() {
        return -1;
    }

    @Override
    default void close() throws IOException {}
}
