package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.util.List;

/** A table's layout, and its rows in order. */
public interface RowReader {
    Layout layout();

    /** Fills the row, with a cell for each column unless it is sparse or has a problem. False after the last. */
    boolean next(Row row) throws IOException;

    /** The next rows, in chunks that do not depend on the number of threads. None after the last. */
    default List<TableChunk> nextChunks(ChunkFormat format) throws IOException {
        return TableChunk.read(this::next, format);
    }

    /** The first rows, before any is read, where their spelling is left to the writer. */
    default List<Row> firstRows() {
        return List.of();
    }

    /** Whether a decimal point is to be assumed where no cell shows a mark. */
    default boolean assumesDecimalPoint() {
        return true;
    }

    /** How many rows there are in all, or -1 if that is unknown. */
    default long rowCount() {
        return -1;
    }
}
