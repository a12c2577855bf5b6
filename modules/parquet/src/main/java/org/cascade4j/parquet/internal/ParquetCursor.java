package org.cascade4j.parquet.internal;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.ColumnCursor;
import org.cascade4j.tabular.spi.ColumnCursor.Slice;

/** The rows of one Parquet file, or of several in turn. A file is open only while its rows are read. */
final class ParquetCursor implements ColumnCursor {
    /** Each may have a file of its own open. */
    private static final int MAX_SLICES = 64;

    /**
     * An open file.
     *
     * @param slices at most so many of the file's next rows, in the table's columns
     */
    record Part(ParquetFile file, IntFunction<Slice> slices, Closeable channel) {}

    interface Opener {
        Part open() throws IOException;
    }

    private final List<TableColumn> columns;
    private final long rowCount;
    private final Iterator<Opener> unopened;
    private final Deque<Part> open = new ArrayDeque<>();

    ParquetCursor(List<TableColumn> columns, long rowCount, List<Opener> parts) {
        this.columns = columns;
        this.rowCount = rowCount;
        unopened = parts.iterator();
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    /** A slice ends with its row group or with the rows asked for, so no two are of one group. */
    @Override
    public List<Slice> advance(int maxRows) throws IOException {
        while (!open.isEmpty() && !open.getFirst().file().hasRows()) {
            open.remove().channel().close();
        }
        List<Slice> slices = new ArrayList<>();
        for (int left = maxRows; left > 0 && slices.size() < MAX_SLICES; ) {
            if (!open.isEmpty() && open.getLast().file().hasRows()) {
                Slice slice = open.getLast().slices().apply(left);
                slices.add(slice);
                left -= slice.rows();
            } else if (unopened.hasNext()) {
                open.add(unopened.next().open());
            } else {
                break;
            }
        }
        return slices;
    }

    @Override
    public void close() throws IOException {
        while (!open.isEmpty()) {
            open.remove().channel().close();
        }
    }
}
