package org.cascade4j.tabular.internal.table;

import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.text.Texts;

/** Refuses a table that is too large to train on, as early as its size can be told. */
final class TableSize {
    /** What training keeps on the heap for each row beside its cells: splits, folds, weights and predictions. */
    private static final int BYTES_PER_ROW = 100;

    private static final long BYTES_FOR_THE_REST = 64_000_000;

    private TableSize() {}

    /**
     * Judges the whole table by the part read, so that one too large is refused in its first seconds.
     *
     * @param rows how many it is expected to have
     */
    static void checkMemory(Table table, long rows) {
        long cells = table.bytes((double) rows / table.size());
        long heap = Runtime.getRuntime().maxMemory();
        if (cells + rows * BYTES_PER_ROW / 4 > heap * 0.85) {
            // The advice leaves the collector room, and allows for rows that are shorter than the first.
            long needed = (cells + rows * BYTES_PER_ROW) * 3 / 2 + BYTES_FOR_THE_REST;
            throw new InvalidInputException(table.source() + " has about " + Texts.count(rows, "row") + " of "
                    + Texts.count(table.width(), "column") + ", which need up to " + Names.size(needed)
                    + " of memory, and Java may use " + Names.size(heap)
                    + "; raise Java's limit with -Xmx, or use fewer rows or columns");
        }
    }
}
