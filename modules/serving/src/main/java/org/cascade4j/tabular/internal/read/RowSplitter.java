package org.cascade4j.tabular.internal.read;

/** Splits some whole lines of delimited text into rows. */
interface RowSplitter {
    /** Fills the row, or returns false at the end, where the row's line is the one after the last whole record. A blank line is a row with no cells. */
    boolean next(Row row);

    /** Whether the text ended inside a quoted cell. */
    boolean endedInQuote();
}
