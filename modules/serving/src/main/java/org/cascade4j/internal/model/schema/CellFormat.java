package org.cascade4j.internal.model.schema;

import java.io.Serializable;
import org.cascade4j.tabular.source.DateOrder;
import org.cascade4j.tabular.source.DecimalMark;
import org.jspecify.annotations.Nullable;

/**
 * How a column's numbers and dates were written, so that a cell which could be read in two ways is read as in training.
 *
 * @param decimalMark null if the table did not show one
 * @param dateOrder null if the table did not show one
 * @param datePattern a {@link java.text.SimpleDateFormat} pattern to try first, if one was declared
 * @param centuryStart the earliest year that two digits stand for
 */
public record CellFormat(
        @Nullable DecimalMark decimalMark,
        @Nullable DateOrder dateOrder,
        @Nullable String datePattern,
        int centuryStart)
        implements Serializable {
    /** Nothing is known. Two-digit years are 1969 to 2068, as in POSIX. */
    public static final CellFormat UNKNOWN = new CellFormat(null, null, null, 1969);
}
