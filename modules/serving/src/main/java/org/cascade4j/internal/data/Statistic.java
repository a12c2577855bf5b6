package org.cascade4j.internal.data;

import java.io.Serializable;

/**
 * Something that is learned from rows a chunk at a time, and that merges. Threads each gather one over their rows, and so do the
 * shards of a table that no one process holds.
 */
public interface Statistic<S extends Statistic<S>> extends Serializable {
    /** Takes in a chunk, which starts at this row. */
    void add(int firstRow, Chunk chunk);

    /** Takes in what was learned from later rows, and returns itself. */
    S merge(S later);

    /** About how many numbers it holds. Many are slow to make and to merge, so each is then given more rows. */
    default int size() {
        return 0;
    }
}
