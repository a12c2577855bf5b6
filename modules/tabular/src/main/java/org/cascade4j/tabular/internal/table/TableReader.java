package org.cascade4j.tabular.internal.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.engine.MemoryBudget;
import org.cascade4j.tabular.internal.read.Limits;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Records;
import org.cascade4j.tabular.internal.read.Row;
import org.cascade4j.tabular.internal.read.Source;
import org.cascade4j.tabular.internal.text.Spelling;
import org.cascade4j.tabular.internal.text.Texts;

/** Reads a file into one table, or into one small table after another. */
public final class TableReader implements AutoCloseable {
    private static final int CELLS_BETWEEN_CHECKS = 1 << 21;

    private final Source source;
    private final ReadOptions options;
    private final Records records;
    private final Map<Integer, Spelling> spellings = new HashMap<>();
    private final Row row = new Row();
    private boolean ended;

    /**
     * Reads as far as the header. It closes the source when it is closed or fails to open.
     *
     * @param expected names that mark a row as the header
     */
    public TableReader(Source source, ReadOptions options, Collection<String> expected, Consumer<String> warn) {
        this.source = source;
        this.options = options;
        try {
            records = source.records(options, expected, warn);
        } catch (IOException failure) {
            close();
            throw source.explain(failure, options);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    public ColumnIndex header() {
        return new ColumnIndex(source.name(), records.layout());
    }

    /** All the rows, of which there must be one. */
    public Table readAll(Selection selection) {
        Table table = read(selection, Limits.ROWS);
        if (table.size() == 0) {
            throw new InvalidInputException(source.name() + " has no rows");
        } else if (!ended) {
            throw new InvalidInputException(source.name() + " passes the limit of " + Texts.count(Limits.ROWS, "row"));
        }
        return table;
    }

    /** The next rows; none at the end of the file. */
    public Table read(Selection selection, int max) {
        Table table = new Table(source.name(), records.layout(), options, selection);
        IntFunction<Spelling> spelling =
                column -> spellings.computeIfAbsent(column, unseen -> records.spelling(column, options));
        table.addColumns(spelling);
        try {
            long unchecked = 0;
            while (!ended && table.size() < max) {
                ended = !records.next(row);
                if (!ended) {
                    table.add(row, spelling);
                    if (row.problem() != null && !options.skipBadRows()) {
                        table.badRows().check();
                    }
                    unchecked += table.width();
                }
                if (unchecked > CELLS_BETWEEN_CHECKS && max == Limits.ROWS) {
                    checkMemory(table, table.width() - selection.skipped().cardinality());
                    unchecked = 0;
                }
            }
        } catch (IOException failure) {
            throw source.explain(failure, options);
        }
        return table;
    }

    /** Judges the whole file by the part read, so that one too large is refused in its first second. */
    private void checkMemory(Table table, int columns) throws IOException {
        long rows = (long) (table.size() / source.shareRead());
        long needed = rows * (columns + 8L) * Float.BYTES;
        long heap = Runtime.getRuntime().maxMemory();
        if (needed > heap * 0.85) {
            throw new InvalidInputException(source.name() + " has about " + Texts.count(rows, "row") + " of "
                    + Texts.count(columns, "column") + ", which need about " + MemoryBudget.size(needed + needed / 4)
                    + " of memory, and Java may use " + MemoryBudget.size(heap)
                    + "; raise that with JAVA_OPTS=-Xmx, or use fewer rows or columns");
        }
    }

    @Override
    public void close() {
        try {
            source.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
