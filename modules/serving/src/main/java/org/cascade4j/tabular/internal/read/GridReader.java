package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.FileFormat;
import org.jspecify.annotations.Nullable;

/** A delimited file or a sheet as people save it, with what stands above, below and beside the table passed over. */
final class GridReader implements RowReader {
    private static final int ROWS_ONE_BY_ONE = 256;
    private final String name;
    private final Lookahead feed;
    private final ExpectedColumns expected;
    private final Consumer<Warning> warn;
    private final boolean assumesDecimalPoint;
    private final int usualWidth;
    private final Layout layout;
    private final List<Row> firstRows;
    private final List<String> header;

    /** The header's names in lower case, and the last column whose name is a word, or -1. They spare most rows a comparison. */
    private final Set<String> headerWords;

    private final int headerWord;

    /** The line of the last row that is above the data. */
    private final long lastLineAbove;

    /** How many columns on the left have neither a name nor a value. */
    private final int margin;

    private final Row wide = new Row();
    private final Subtotals subtotals;
    private boolean started;

    private boolean totalsAreData;
    private long linesPassedOver;
    private String firstPassedOver = "";

    GridReader(
            String name,
            FileFormat format,
            RowFeed rows,
            boolean assumesDecimalPoint,
            @Nullable Boolean hasHeader,
            ExpectedColumns expected,
            Consumer<Warning> warn)
            throws IOException {
        this.name = name;
        this.expected = expected;
        this.warn = warn;
        this.assumesDecimalPoint = assumesDecimalPoint;
        feed = new Lookahead(name, rows);
        TableStart start = TableStart.find(name, feed.firstRows(), hasHeader, expected, warn);
        header = start.header();
        headerWords = header.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        headerWord = IntStream.range(0, header.size())
                .filter(i -> header.get(i).matches("(?s)\\p{L}.*"))
                .max()
                .orElse(-1);
        usualWidth = start.usualWidth();
        lastLineAbove = start.lastLineAbove();
        int end = header.isEmpty() ? usualWidth : header.size();
        while (end > 1 && isUnused(end - 1, start)) {
            end--;
        }
        int unused = 0;
        while (!header.isEmpty() && unused < end - 1 && isUnused(unused, start)) {
            unused++;
        }
        margin = unused;
        layout = header.isEmpty()
                ? Layout.unnamed(format, end)
                : Layout.named(format, Layout.distinct(header.subList(margin, end), name, warn));
        firstRows = start.body().stream().map(row -> row.copy(margin)).toList();
        subtotals = new Subtotals(usualWidth, start.body(), expected.isLevel());
    }

    private static boolean isUnused(int column, TableStart start) {
        return (start.header().isEmpty() || start.header().get(column).isEmpty())
                && start.body().stream().allMatch(row -> column >= row.size() || row.isBlank(column));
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
    public boolean assumesDecimalPoint() {
        return assumesDecimalPoint;
    }

    @Override
    public boolean next(Row row) throws IOException {
        Row whole = margin == 0 ? row : wide;
        do {
            if (!feed.next(whole) || isLastRowOfTotals(whole)) {
                warnOfLinesPassedOver();
                return false;
            }
        } while (!isRecord(whole) || (usualWidth > 1 && subtotals.isSubtotal(whole)));
        started = true;
        if (margin > 0) {
            row.copy(whole, margin);
            if (whole.firstFilled() < Math.min(margin, whole.size())) {
                row.reject("has a value to the left of the table");
            }
        }
        int width = layout.names().size();
        if (row.isEmpty() || layout.format() == FileFormat.XLSX) {
            row.padTo(width);
        }
        if (row.size() < width || row.usedWidth() > width) {
            row.requireWidth(width);
        }
        return true;
    }

    /** A row that may be no part of the table needs the rows around it to tell, so a few are then read one by one. */
    @Override
    public List<TableChunk> nextChunks(ChunkFormat format) throws IOException {
        List<TableChunk> chunks = started && margin == 0 && usualWidth > 1 && subtotals.found() == 0
                ? feed.nextWhile(this::isOrdinary, format)
                : List.of();
        if (chunks.isEmpty()) {
            return TableChunk.read(this::next, format.withAtMost(ROWS_ONE_BY_ONE));
        }
        subtotals.missedRows();
        return chunks;
    }

    /** Whether the row is a good record, wherever it stands. */
    private boolean isOrdinary(Row row) {
        int width = layout.names().size();
        return row.size() == usualWidth
                && width <= usualWidth
                && row.usedWidth() > 1
                && row.usedWidth() <= width
                && !row.isPossibleComment()
                && !hasHeaderNames(row)
                && !mayBeTotals(row)
                && !subtotals.mayBeSubtotal(row);
    }

    private boolean isRecord(Row row) throws IOException {
        if (row.line() <= lastLineAbove) {
            return false;
        } else if (row.size() == 0) {
            // In a table of one column, a blank line is a missing value, unless nothing follows it.
            return usualWidth == 1 && feed.anyAhead(this::holdsData);
        } else if (row.isEmpty()) {
            return true;
        } else if (Decorations.isComment(row, usualWidth) || repeatsHeader(row)) {
            if (linesPassedOver++ == 0) {
                firstPassedOver = layout.rowNoun() + " " + row.line() + ", " + Names.quote(row.text(0));
            }
            return false;
        }
        boolean fitsTable = started && row.size() == usualWidth && row.usedWidth() > 1;
        return fitsTable
                || !(Decorations.isRuledLine(row) || Decorations.isClosingLine(row))
                || (started && usualWidth == 1 && Decorations.isRuledLine(row));
    }

    /** As where files were joined end to end. One whose columns are in another order cannot be read by the first header. */
    private boolean repeatsHeader(Row row) {
        if (!hasHeaderNames(row)) {
            return false;
        } else if (IntStream.range(0, row.size())
                .allMatch(i -> HeaderFinder.nameKey(row.text(i)).equals(HeaderFinder.nameKey(header.get(i))))) {
            return true;
        }
        throw new InvalidInputException(name + " " + layout.rowNoun() + " " + row.line()
                + " repeats the header with its columns in another order");
    }

    private boolean hasHeaderNames(Row row) {
        return header.size() > 1
                && row.size() == header.size()
                && (headerWord < 0 || row.startsWithNonDigit(headerWord))
                && headerWords.contains(
                        row.text(headerWord < 0 ? row.size() - 1 : headerWord).toLowerCase(Locale.ROOT))
                && HeaderFinder.sameNames(row.cells(), header);
    }

    private boolean mayBeTotals(Row row) {
        int first = row.firstFilled();
        return !totalsAreData
                && first < row.size()
                && row.startsWithNonDigit(first)
                && Decorations.isTotalLabel(row.text(first));
    }

    private boolean holdsData(Row row) {
        return !row.isEmpty()
                && !Decorations.isComment(row, usualWidth)
                && !Decorations.isRuledLine(row)
                && !Decorations.isClosingLine(row);
    }

    /** A word such as "Total" is a level after all if the model knows it, or if any row follows it. */
    private boolean isLastRowOfTotals(Row row) throws IOException {
        if (!started || !mayBeTotals(row)) {
            return false;
        }
        String label = row.text(row.firstFilled());
        totalsAreData = expected.isLevel().test(label) || feed.anyAhead(this::holdsData);
        if (!totalsAreData) {
            warn.accept(new Warning(name + ": passed over " + layout.rowNoun() + " " + row.line() + ", "
                    + Names.quote(label) + ", below the table"));
        }
        return !totalsAreData;
    }

    private void warnOfLinesPassedOver() {
        if (feed.pauses().isPaused()) {
            return;
        }
        if (subtotals.found() > 0) {
            warn.accept(new Warning(name + ": passed over " + Texts.count(subtotals.found(), "row")
                    + " of subtotals, from " + layout.rowNoun() + " " + subtotals.first()));
        }
        if (linesPassedOver > 0) {
            warn.accept(new Warning(name + ": passed over " + Texts.count(linesPassedOver, "line")
                    + " of comments or repeated headers within the table, from " + firstPassedOver));
        }
    }
}
