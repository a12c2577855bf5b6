package org.cascade4j.tabular.internal.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.tabular.internal.read.ChunkFormat;
import org.cascade4j.tabular.internal.read.ExpectedColumns;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.read.OpenSource;
import org.cascade4j.tabular.internal.read.RowReader;
import org.cascade4j.tabular.internal.read.TableChunk;
import org.cascade4j.tabular.internal.text.Phrases;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** Reads a source into one table, or into one small table after another. */
public final class TableReader implements AutoCloseable {
    private static final int CELLS_BETWEEN_CHECKS = 1 << 20;

    private final TableSource source;
    private final OpenSource open;
    private final RowReader rows;
    private final Consumer<Warning> warn;
    private final Deque<TableChunk> waiting = new ArrayDeque<>();
    private Map<Integer, CellFormat> remembered = Map.of();
    private @Nullable TableFormatDetector spelling;

    /** The model's inputs in which no row has had a value so far. */
    private final BitSet emptyInputs = new BitSet();

    private final BitSet textColumns = new BitSet();
    private long rowsRead;
    private long uncheckedCells;
    private boolean ended;
    private boolean paused;

    /**
     * Reads a table to train on as far as its header.
     *
     * @param mentioned the columns that the user named, which mark a row as the header
     */
    public TableReader(TableSource source, Collection<String> mentioned, Consumer<Warning> warn) {
        this(source, ExpectedColumns.mentioned(mentioned), warn);
    }

    /** Reads as far as the header. */
    public TableReader(TableSource source, ExpectedColumns expected, Consumer<Warning> warn) {
        this.source = source;
        this.warn = warn;
        open = new OpenSource(source);
        try {
            rows = open.open(expected, warn);
        } catch (IOException failure) {
            close();
            throw open.explain(failure);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    public ColumnIndex header() {
        return new ColumnIndex(source.name(), rows.layout());
    }

    /** How the source is read. */
    public ReadOptions options() {
        return source.options();
    }

    /**
     * Takes what a model knows of the columns, by their index here, before any row is read.
     *
     * @param inputs there is a warning for those of them that turn out to be wholly empty
     */
    public void expect(Map<Integer, CellFormat> spellings, BitSet inputs) {
        remembered = spellings;
        emptyInputs.or(inputs);
    }

    /** Keeps every cell of this column, even if they look like IDs. */
    public void keepAllWords(int column) {
        textColumns.set(column);
    }

    /** All the rows that are not wholly empty, of which there must be one. */
    public Table readAll(Selection selection) {
        Table table = read(selection, Limits.ROWS, true, false);
        if (table.size() == 0) {
            throw new InvalidInputException(source.name() + " has no rows");
        } else if (!ended) {
            throw new InvalidInputException(source.name() + " passes the limit of " + Texts.count(Limits.ROWS, "row"));
        }

        return table;
    }

    /** The next chunks that have about this many rows, one for each record, even an empty one; fewer before a pause, and none at the end of the source. */
    public Table read(Selection selection, int max) {
        return read(selection, max, false, true);
    }

    /** All of one shard's records, even empty ones, of which there may be none. */
    public Table readShard(Selection selection) {
        return read(selection, Limits.ROWS, true, true);
    }

    private Table read(Selection selection, int max, boolean whole, boolean withEmptyRows) {
        if (spelling == null) {
            spelling = new TableFormatDetector(source.name(), source.options(), rows, remembered, warn);
        }
        TableFormatDetector marks = spelling;
        Table table = new Table(source.name(), rows.layout(), source.options(), selection, textColumns, spelling);
        ChunkFormat format = new ChunkFormat(
                rows.layout(),
                selection.skipped(),
                selection.carried(),
                column -> marks.of(column).mark(),
                withEmptyRows,
                !source.options().skipBadRows(),
                max);
        while (table.size() < max && hasChunk(format, whole || table.size() == 0)) {
            List<TableChunk> chunks = new ArrayList<>();
            for (long size = table.size();
                    size < max && !waiting.isEmpty();
                    size += waiting.remove().size()) {
                chunks.add(waiting.element());
            }
            add(table, chunks, whole);
        }
        table.finish();
        warnOfEmptyInputs(table);
        return table;
    }

    private boolean hasChunk(ChunkFormat format, boolean mayWait) {
        try {
            while (waiting.isEmpty()
                    && !ended
                    && (!paused || (mayWait && open.pauses().resume()))) {
                boolean stopped = !waiting.addAll(rows.nextChunks(format))
                        || waiting.getLast().isLast();
                paused = stopped && open.pauses().isPaused();
                ended = stopped && !paused;
            }
            return !waiting.isEmpty();
        } catch (IOException failure) {
            throw open.explain(failure);
        } catch (UncheckedIOException failure) {
            throw open.explain(requireNonNull(failure.getCause()));
        }
    }

    private void add(Table table, List<TableChunk> chunks, boolean whole) {
        table.add(chunks);
        for (TableChunk chunk : chunks) {
            rowsRead += chunk.size();
            uncheckedCells += chunk.cells();
            if (!chunk.problems().isEmpty() && !source.options().skipBadRows()) {
                table.badRows().check();
            }
        }
        if (uncheckedCells > CELLS_BETWEEN_CHECKS) {
            uncheckedCells = 0;
            if (Thread.currentThread().isInterrupted()) {
                throw open.interrupted();
            } else if (whole) {
                boolean counted = rows.rowCount() >= 0 && rows.layout().format() != FileFormat.FANN;
                TableSize.checkMemory(table, counted ? rows.rowCount() : (long) (rowsRead / open.shareRead()));
            }
        }
    }

    private void warnOfEmptyInputs(Table table) {
        for (int column = emptyInputs.nextSetBit(0); column >= 0; column = emptyInputs.nextSetBit(column + 1)) {
            emptyInputs.set(column, !table.column(column).hasValue());
        }
        if (ended && waiting.isEmpty() && rowsRead > 0 && !emptyInputs.isEmpty()) {
            warn.accept(new Warning(source.name() + " has no value at all in "
                    + Phrases.list(emptyInputs.stream()
                            .mapToObj(rows.layout().names()::get)
                            .toList())
                    + ", which the model uses; every row is predicted with that missing"));
            emptyInputs.clear();
        }
    }

    @Override
    public void close() {
        try {
            open.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
