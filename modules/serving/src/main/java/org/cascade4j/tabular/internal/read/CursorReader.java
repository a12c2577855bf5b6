package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.cascade4j.Warning;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.ColumnCursor;
import org.cascade4j.tabular.spi.SheetCursor;
import org.jspecify.annotations.Nullable;

/** The typed rows of a {@link RowCursor} that declares its columns. A row's "line" is its number, from 1. */
final class CursorReader implements RowReader {
    private static final int COLUMN_CELLS = 1 << 21;
    private final RowCursor cursor;
    private final Lookahead feed;
    private final Layout layout;
    private final List<Row> firstRows;

    CursorReader(String name, @Nullable FileFormat format, RowCursor cursor, Consumer<Warning> warn)
            throws IOException {
        this.cursor = cursor;
        List<TableColumn> columns = cursor.columns();
        List<String> names = columns.stream().map(TableColumn::name).toList();
        Map<Integer, Declaration> declarations = new HashMap<>();
        for (TableColumn column : columns) {
            declarations.put(
                    declarations.size(),
                    column.kind() == ColumnKind.CATEGORY
                            ? Declaration.TEXT
                            : new Declaration(column.kind(), column.kind() == ColumnKind.TEXT, null));
        }
        boolean named = names.stream().anyMatch(each -> !each.isEmpty());
        layout = new Layout(format, Layout.distinct(names, name, warn), named, declarations, List.of(), null);
        feed = new Lookahead(name, feedOf(cursor));
        firstRows = feed.firstRows();
    }

    static RowFeed feedOf(RowCursor cursor) {
        return new RowFeed() {
            private long rows;

            @Override
            public boolean next(Row row) throws IOException {
                row.start(++rows);
                boolean found = cursor.next(row);
                if (cursor instanceof SheetCursor sheet) {
                    row.moveTo(sheet.rowNumber());
                }
                return found;
            }

            @Override
            public List<TableChunk> nextWhile(Predicate<Row> isOrdinary, ChunkFormat format) throws IOException {
                if (!(cursor instanceof ColumnCursor columns)
                        || !format.carried().isEmpty()) {
                    return List.of();
                }
                int width = format.layout().names().size();
                List<ColumnCursor.Slice> slices = columns.advance(
                        Math.min(format.maxRows(), Math.max(TableChunk.MIN_ROWS, COLUMN_CELLS / width)));
                List<TableChunk> chunks = TableChunk.ofSlices(slices, rows + 1, format);
                rows += slices.stream().mapToLong(ColumnCursor.Slice::rows).sum();
                return chunks;
            }
        };
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public List<Row> firstRows() {
        return firstRows;
    }

    @Override
    public long rowCount() {
        return cursor.rowCount();
    }

    @Override
    public List<TableChunk> nextChunks(ChunkFormat format) throws IOException {
        List<TableChunk> chunks = feed.nextWhile(row -> true, format);
        return chunks.isEmpty() ? TableChunk.read(this::next, format) : chunks;
    }

    @Override
    public boolean next(Row row) throws IOException {
        boolean found = feed.next(row);
        row.requireWidth(layout.names().size());
        return found;
    }
}
