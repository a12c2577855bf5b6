package org.cascade4j.xlsx.internal;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.SheetCursor;
import org.jspecify.annotations.Nullable;

/** The rows in a range of a sheet, with merged cells filled in, a header of several rows joined, and totals passed over. */
final class TableCursor implements SheetCursor {
    private static final int ROWS_TO_FIND_HEADER = 50;

    private final String name;
    private final SheetParser parser;
    private final Range range;
    private final Consumer<Warning> warn;
    private final Deque<Range> comingMerges;

    /** The merges that reach down to the current row, with their values. */
    private final Map<Range, Object> openMerges = new HashMap<>();

    private final Deque<SheetRow> waiting = new ArrayDeque<>();
    private final boolean startsWithHeader;
    private @Nullable SheetRow listed;
    private int nextIndex;
    private int rowNumber;
    private int totalsRows;
    private int firstTotalsRow;

    /** Where it is unknown whether the range starts with a header, merged cells may show one. */
    TableCursor(
            String name,
            SheetParser parser,
            Range range,
            List<Range> merges,
            @Nullable Boolean hasHeader,
            Consumer<Warning> warn)
            throws IOException {
        this.name = name;
        this.parser = parser;
        this.range = range;
        this.warn = warn;
        comingMerges = new ArrayDeque<>(merges);
        listed = nextListed();
        nextIndex = listed == null ? range.bottom() + 1 : listed.index();
        List<SheetRow> first = new ArrayList<>();
        for (SheetRow row; first.size() < ROWS_TO_FIND_HEADER && (row = read()) != null; ) {
            first.add(row);
        }
        Optional<List<SheetRow>> joined = hasHeader == null ? MergedHeader.join(first, merges) : Optional.empty();
        waiting.addAll(joined.orElse(first));
        startsWithHeader = joined.isPresent() || Boolean.TRUE.equals(hasHeader);
    }

    private @Nullable SheetRow nextListed() throws IOException {
        SheetRow row = parser.next(range);
        while (row != null && row.cells().isEmpty()) {
            row = parser.next(range);
        }
        return row;
    }

    /** Each row from the first that has a value to the last. */
    private @Nullable SheetRow read() throws IOException {
        SheetRow row = listed;
        if (row == null) {
            return null;
        } else if (row.index() > nextIndex) {
            row = SheetRow.empty(nextIndex);
        } else {
            listed = nextListed();
        }
        nextIndex = row.index() + 1;
        fillMerged(row);
        return row;
    }

    /** A value holds for each row that it is merged over. Across columns only a number does, as text there is a heading. */
    private void fillMerged(SheetRow row) {
        while (!comingMerges.isEmpty() && comingMerges.element().top() <= row.index()) {
            Range merge = comingMerges.remove();
            Optional.ofNullable(row.cells().get(merge.left()))
                    .filter(value -> merge.top() == row.index())
                    .ifPresent(value -> openMerges.put(merge, value));
        }
        openMerges.keySet().removeIf(merge -> merge.bottom() < row.index());
        openMerges.forEach((merge, value) -> IntStream.rangeClosed(
                        merge.left(), value instanceof String ? merge.left() : Math.min(merge.right(), range.right()))
                .forEach(column -> row.cells().put(column, value)));
    }

    @Override
    public List<TableColumn> columns() {
        return List.of();
    }

    @Override
    public boolean next(CellSink sink) {
        SheetRow row = nextRecord();
        if (row == null) {
            if (totalsRows > 0) {
                warn.accept(new Warning(name + ": passed over " + Texts.count(totalsRows, "row")
                        + " whose formulas total other rows, from row " + firstTotalsRow));
            }
            return false;
        }
        rowNumber = row.index() + 1;
        for (int column = range.left();
                !row.cells().isEmpty() && column <= row.cells().lastKey();
                column++) {
            Object value = row.cells().get(column);
            if (value instanceof SheetParser.Uncalculated formula) {
                throw new InvalidInputException(name + " has a formula with no saved result in cell "
                        + formula.address() + "; open and save it in a spreadsheet program");
            }
            sink.add(value);
        }
        return true;
    }

    private @Nullable SheetRow nextRecord() {
        try {
            while (true) {
                SheetRow row = waiting.isEmpty() ? read() : waiting.remove();
                if (row == null || !row.totalsColumn()) {
                    return row;
                }
                firstTotalsRow = totalsRows++ == 0 ? row.index() + 1 : firstTotalsRow;
            }
        } catch (IOException | RuntimeException failure) {
            throw XlsxFormat.unreadable(name, failure);
        }
    }

    @Override
    public long rowNumber() {
        return rowNumber;
    }

    @Override
    public boolean startsWithHeader() {
        return startsWithHeader;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
