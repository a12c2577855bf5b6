package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.tabular.spi.ColumnCursor;
import org.jspecify.annotations.Nullable;

/** Neighbouring rows of a source as typed columns. It shares nothing with other chunks, so they can be made side by side. */
public final class TableChunk {
    /** A chunk of rows ends at about this many cells, which the processor's cache holds. */
    private static final int CELLS = 1 << 16;

    /** Even a wide table's chunk has this many rows, since each column has a fixed cost. */
    static final int MIN_ROWS = 64;

    private final ChunkFormat format;
    private final int expectedRows;
    private final List<List<String>> carried = new ArrayList<>();
    private final Map<Integer, String> problems = new TreeMap<>();
    private final Map<Integer, Double> weights = new TreeMap<>();
    private @Nullable ColumnChunk[] columns = {};
    private long[] lines;
    private long lineOffset;
    private long cells;
    private int size;
    private boolean last;

    TableChunk(ChunkFormat format, int expectedRows) {
        this.format = format;
        this.expectedRows = expectedRows;
        lines = new long[expectedRows];
    }

    /** The next rows of a feed; none at its end. */
    static List<TableChunk> read(RowFeed feed, ChunkFormat format) throws IOException {
        TableChunk chunk = new TableChunk(format, 0);
        Row row = new Row();
        while (!chunk.isFull() && !chunk.last) {
            chunk.last = !feed.next(row);
            if (!chunk.last) {
                chunk.add(row);
            }
        }
        return chunk.size == 0 ? List.of() : List.of(chunk);
    }

    private boolean isFull() {
        return size >= format.maxRows()
                || (cells >= CELLS && size >= MIN_ROWS)
                || (format.endAtBadRow() && !problems.isEmpty());
    }

    void add(Row row) {
        String problem = row.problem();
        if (problem == null && !format.withEmptyRows() && row.isEmpty()) {
            return;
        }
        int index = addLine(row.line());
        if (row.weight() != 1) {
            weights.put(index, row.weight());
        }
        if (!format.carried().isEmpty()) {
            carried.add(
                    format.carried().stream().map(column -> text(row, column)).toList());
        }
        if (problem != null) {
            problems.put(index, problem);
        }
        if (format.layout().isSparse()) {
            addSparse(row, index);
        } else {
            addDense(row);
        }
        cells += row.size();
    }

    private int addLine(long line) {
        if (size == lines.length) {
            lines = Arrays.copyOf(lines, 2 * size + 4);
        }
        lines[size] = line;
        return size++;
    }

    /** A malformed row's cells are all blank. */
    private void addDense(Row row) {
        if (columns.length == 0) {
            IntStream.range(0, format.layout().names().size()).forEach(this::open);
        }
        for (int column = 0; column < columns.length; column++) {
            ColumnChunk own = columns[column];
            if (own != null && row.problem() == null) {
                row.copyCell(column, own);
            } else if (own != null) {
                own.add(Double.NaN);
            }
        }
    }

    private void addSparse(Row row, int index) {
        for (int cell = 0; row.problem() == null && cell < row.size(); cell++) {
            ColumnChunk own = open(row.column(cell));
            if (own != null) {
                row.copyCell(cell, own);
                own.placeLastIn(index);
            }
        }
    }

    /** Null for a skipped column. A sparse file brings new columns as it goes. */
    private @Nullable ColumnChunk open(int column) {
        Layout layout = format.layout();
        if (column >= columns.length) {
            columns = Arrays.copyOf(columns, layout.names().size() * (layout.isSparse() ? 2 : 1));
        }
        if (columns[column] == null && !format.skipped().get(column)) {
            columns[column] = new ColumnChunk(
                    layout.declaration(column).text(), (char) format.marks().applyAsInt(column), expectedRows);
        }
        return columns[column];
    }

    private String text(Row row, int column) {
        boolean sparse = format.layout().isSparse();
        for (int cell = sparse ? 0 : column; cell < row.size(); cell++) {
            if (row.column(cell) == column) {
                return row.text(cell);
            }
        }
        return sparse ? "0" : "";
    }

    /** Rows of a source that is stored by column. Every column of every slice is decoded by a task of its own. */
    static List<TableChunk> ofSlices(List<ColumnCursor.Slice> slices, long firstLine, ChunkFormat format) {
        int width = format.layout().names().size();
        List<TableChunk> chunks = new ArrayList<>();
        long line = firstLine;
        for (ColumnCursor.Slice slice : slices) {
            TableChunk chunk = new TableChunk(format, slice.rows());
            IntStream.range(0, width).forEach(chunk::open);
            LongStream.range(line, line + slice.rows()).forEach(chunk::addLine);
            chunk.cells = (long) slice.rows() * width;
            line += slice.rows();
            chunks.add(chunk);
        }
        Parallel.forEach(slices.size() * width, task -> {
            ColumnChunk own = chunks.get(task / width).columns[task % width];
            if (own != null) {
                slices.get(task / width).read(task % width, own);
            }
        });
        return chunks;
    }

    /** Counts its lines from after this many. */
    void startAfter(long linesBefore) {
        lineOffset = linesBefore;
    }

    public int size() {
        return size;
    }

    /** Whether the source is known to end or pause after it. */
    public boolean isLast() {
        return last;
    }

    /** How many cells the source spelled out. */
    public long cells() {
        return cells;
    }

    /** Null if the column is skipped, or has no cell here. */
    public @Nullable ColumnChunk column(int index) {
        return index < columns.length ? columns[index] : null;
    }

    public long line(int row) {
        return lineOffset + lines[row];
    }

    /** Each row's carried cells, exactly as written; no rows if no column is carried. */
    public List<List<String>> carried() {
        return carried;
    }

    /** What is wrong with each malformed row, in words that follow its file and line in a message. */
    public Map<Integer, String> problems() {
        return problems;
    }

    /** The weights other than 1 that the file gives, by row. */
    public Map<Integer, Double> weights() {
        return weights;
    }
}
