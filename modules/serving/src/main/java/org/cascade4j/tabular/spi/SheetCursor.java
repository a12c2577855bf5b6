package org.cascade4j.tabular.spi;

import org.cascade4j.tabular.source.RowCursor;

/** A cursor over the cells of a sheet, whose header is among its rows. */
public interface SheetCursor extends RowCursor {
    /** Returns the number that the sheet shows beside the latest row. */
    long rowNumber();

    /** Returns whether the sheet declares the first row to be the header. */
    boolean startsWithHeader();
}
