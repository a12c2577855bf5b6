package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/** Rows that can be looked at before they are taken. */
final class Lookahead implements RowFeed {
    private static final int MIN_FIRST_ROWS = 10;
    private static final int MAX_FIRST_ROWS = 1000;
    private static final int MAX_FIRST_CELLS = 40_000;

    /** A row, which stands for those on the next lines too if they are all empty. */
    private static final class Run {
        private final Row row;
        private long length = 1;

        Run(Row row) {
            this.row = row;
        }

        boolean goesOnWith(Row next) {
            return next.line() == row.line() + length && next.size() == row.size() && next.isEmpty() && row.isEmpty();
        }
    }

    private final String name;
    private final RowFeed feed;
    private final Deque<Run> waiting = new ArrayDeque<>();
    private boolean ended;

    Lookahead(String name, RowFeed feed) {
        this.name = name;
        this.feed = feed;
    }

    /** The first rows: enough to show a table's shape and spelling, and few enough to be quick in a wide one. */
    List<Row> firstRows() throws IOException {
        long cells = 0;
        int filled = 0;
        for (int read = 0;
                read < Limits.BLANK_LINES
                        && (filled < MIN_FIRST_ROWS || (filled < MAX_FIRST_ROWS && cells < MAX_FIRST_CELLS));
                read++) {
            Row row = readAhead();
            if (row == null) {
                break;
            }
            cells += row.size();
            filled += row.isEmpty() ? 0 : 1;
        }
        return waiting.stream().map(run -> run.row).toList();
    }

    /** Whether any row that is still to come passes the test. It waits through pauses. */
    boolean anyAhead(Predicate<Row> test) throws IOException {
        // From the back, where an earlier search ended.
        for (Iterator<Run> runs = waiting.descendingIterator(); runs.hasNext(); ) {
            if (test.test(runs.next().row)) {
                return true;
            }
        }
        Row row = readAhead();
        while (row == null ? feed.pauses().resume() : !test.test(row)) {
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
        if (!read(row)) {
            return null;
        } else if (!waiting.isEmpty() && waiting.getLast().goesOnWith(row)) {
            waiting.getLast().length++;
        } else if (waiting.size() < Limits.LINES_AHEAD) {
            waiting.add(new Run(row));
        } else {
            throw new InvalidInputException(name + " passes the limit of " + Texts.count(Limits.LINES_AHEAD, "line")
                    + " in a row that hold no data");
        }
        return row;
    }

    private boolean read(Row row) throws IOException {
        boolean found = !ended && feed.next(row);
        ended = !found && !feed.pauses().isPaused();
        return found;
    }

    @Override
    public boolean next(Row row) throws IOException {
        Run first = waiting.peek();
        if (first == null) {
            return read(row);
        }
        row.copy(first.row, 0);
        if (--first.length == 0) {
            waiting.remove();
        } else {
            first.row.moveTo(row.line() + 1);
        }
        return true;
    }

    @Override
    public Pauses pauses() {
        return feed.pauses();
    }
}
