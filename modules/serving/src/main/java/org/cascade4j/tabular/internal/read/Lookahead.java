package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rows that can be looked at before they are taken. */
final class Lookahead implements RowFeed {
    private static final int MIN_FIRST_ROWS = 10;
    private static final int MAX_FIRST_ROWS = 1000;
    private static final int MAX_FIRST_CELLS = 40_000;

    private final RowFeed feed;
    private final Deque<Row> waiting = new ArrayDeque<>();
    private boolean ended;

    Lookahead(RowFeed feed) {
        this.feed = feed;
    }

    /** The first rows: enough to show a table's shape and spelling, and few enough to be quick in a wide one. */
    List<Row> firstRows() throws IOException {
        long cells = 0;
        for (int filled = 0; filled < MIN_FIRST_ROWS || (filled < MAX_FIRST_ROWS && cells < MAX_FIRST_CELLS); ) {
            Row row = readAhead();
            if (row == null) {
                break;
            }
            cells += row.size();
            filled += row.isEmpty() ? 0 : 1;
        }
        return List.copyOf(waiting);
    }

    /** Whether any row that is still to come passes the test. */
    boolean anyAhead(Predicate<Row> test) throws IOException {
        // From the back, where an earlier search ended.
        for (Iterator<Row> rows = waiting.descendingIterator(); rows.hasNext(); ) {
            if (test.test(rows.next())) {
                return true;
            }
        }
        Row row = readAhead();
        while (row != null && !test.test(row)) {
            row = readAhead();
        }
        return row != null;
    }

    @Override
    public List<TableChunk> nextWhile(Predicate<Row> isOrdinary, ChunkFormat format) throws IOException {
        return ended || !waiting.isEmpty() ? List.of() : feed.nextWhile(isOrdinary, format);
    }

    private @Nullable Row readAhead() throws IOException {
        Row row = new Row();
        ended = ended || !feed.next(row);
        if (ended) {
            return null;
        }
        waiting.add(row);
        return row;
    }

    @Override
    public boolean next(Row row) throws IOException {
        if (!waiting.isEmpty()) {
            row.copy(waiting.remove(), 0);
            return true;
        }
        ended = ended || !feed.next(row);
        return !ended;
    }
}
