package org.cascade4j.tabular.internal.read;

import java.io.IOException;

/** Rows of cells, in order. */
interface RowFeed {
    /** Fills the row. False after the last. */
    boolean next(Row row) throws IOException;
}
