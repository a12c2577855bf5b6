package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Rows of cells, in order. */
interface RowFeed {
    /** Fills the row. False after the last, and at a pause. */
    boolean next(Row row) throws IOException;

    /** The coming rows up to the first that fails the test, or fewer, if the feed can make chunks of them side by side. */
    default List<TableChunk> nextWhile(Predicate<Row> isOrdinary, ChunkFormat format) throws IOException {
        return List.of();
    }

    default Pauses pauses() {
        return Pauses.NONE;
    }
}
