package org.cascade4j.tabular.internal.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.ColumnChunk;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.read.TableChunk;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.ReadOptions;

/** Some or all of a source's rows. */
public final class Table {
    private final String source;
    private final Layout layout;
    private final ReadOptions options;
    private final Missing missing;
    private final Selection selection;
    private final BitSet textColumns;
    private final TableFormatDetector spelling;
    private final List<Column> columns = new ArrayList<>();
    private final List<List<String>> carried = new ArrayList<>();

    /** How many lines between the table's first row and this one hold no row. */
    private final IntCells extraLines = new IntCells();

    private final NumberCells weights = new SparseCells(1);
    private final BadRows malformed;
    private long firstLine;

    private boolean weighted;
    private int size;

    Table(
            String source,
            Layout layout,
            ReadOptions options,
            Selection selection,
            BitSet textColumns,
            TableFormatDetector spelling) {
        this.textColumns = textColumns;
        this.source = source;
        this.layout = layout;
        this.options = options;
        this.selection = selection;
        this.spelling = spelling;
        missing = new Missing(options.missing(), options.notMissing());
        malformed = new BadRows(options.skipBadRows());
        addColumns();
    }

    /** Appends the chunks' rows, a column to a thread. */
    void add(List<TableChunk> chunks) {
        addColumns();
        int start = size;
        chunks.forEach(this::addRows);
        Parallel.forEach(columns.size(), column -> {
            int first = start;
            for (TableChunk chunk : chunks) {
                ColumnChunk cells = chunk.column(column);
                if (cells != null) {
                    columns.get(column).append(cells, first);
                }
                first += chunk.size();
            }
        });
    }

    private void addRows(TableChunk chunk) {
        int start = size;
        size += chunk.size();
        firstLine = start == 0 ? chunk.line(0) : firstLine;
        for (int row = 0; row < chunk.size(); row++) {
            if (chunk.line(row) != firstLine + start + row) {
                extraLines.set(start + row, (int) (chunk.line(row) - firstLine - start - row));
            }
        }
        chunk.weights().forEach((row, weight) -> weights.set(start + row, weight));
        weighted |= !chunk.weights().isEmpty();
        carried.addAll(chunk.carried());
        chunk.problems()
                .forEach((row, problem) ->
                        malformed.add(start + row, () -> new Warning(where(start + row) + " " + problem)));
    }

    /** A sparse file brings new columns as it goes. */
    private void addColumns() {
        for (int index = columns.size(); index < layout.names().size(); index++) {
            boolean declaredText = layout.declaration(index).kind() == ColumnKind.TEXT;
            NumberCells cells = layout.isSparse() && !layout.targets().contains(index)
                    ? new SparseCells(declaredText || missing.includes(0) ? Double.NaN : 0)
                    : new DenseCells(selection.exact().test(index));
            columns.add(new Column(
                    layout.names().get(index),
                    layout.declaration(index),
                    spelling.of(index),
                    missing,
                    cells,
                    declaredText || textColumns.get(index)));
        }
    }

    void finish() {
        IntStream.range(0, columns.size()).mapToObj(spelling::of).forEach(ColumnFormatDetector::report);
        columns.forEach(column -> column.finish(size));
    }

    /** The memory that it would take with this many times its rows. */
    long bytes(double growth) {
        return columns.stream().mapToLong(column -> column.bytes(growth)).sum()
                + (long) (growth * extraLines.bytes())
                + weights.bytes(growth);
    }

    public String source() {
        return source;
    }

    public Layout layout() {
        return layout;
    }

    public ReadOptions options() {
        return options;
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.size();
    }

    /** Every cell of a skipped column is missing. */
    public Column column(int index) {
        return columns.get(index);
    }

    /** Whether the file gives any row a weight of its own, as ARFF may. */
    public boolean isWeighted() {
        return weighted;
    }

    /** The weight that the file gives the row, or else 1. */
    public double weight(int row) {
        return weights.get(row);
    }

    /** The row's carried cells, exactly as written. */
    public List<String> carried(int row) {
        return carried.isEmpty() ? List.of() : carried.get(row);
    }

    /** A new tally that starts with the rows of the wrong shape. */
    public BadRows badRows() {
        return malformed.copy();
    }

    /** The source, line, column and value of a cell, for a message. */
    public String where(int row, Column column) {
        return where(row) + ", column " + Names.quote(column.name()) + ": " + Names.quote(column.text(row));
    }

    /** The source and line of a row, for a message. */
    public String where(int row) {
        return source + (layout.format() == null ? ", " : " ") + layout.rowNoun() + " "
                + (firstLine + row + extraLines.get(row));
    }
}
