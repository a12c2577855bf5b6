package org.cascade4j.internal.model.schema;

import java.io.Serializable;
import java.time.ZoneId;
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
 * @param zone the one that a date without a zone is in; null for UTC
 * @param fractions whether a sheet showed the numbers as percentages, so that 0.46 and 46% are one value
 */
public record CellFormat(
        @Nullable DecimalMark decimalMark,
        @Nullable DateOrder dateOrder,
        @Nullable String datePattern,
        int centuryStart,
        @Nullable ZoneId zone,
        boolean fractions)
        implements Serializable {
    /** Nothing is known. Two-digit years are 1969 to 2068, as in POSIX. */
    public static final CellFormat UNKNOWN = new CellFormat(null, null, null, 1969, null, false);

    public CellFormat withDecimalMark(@Nullable DecimalMark mark) {
        return new CellFormat(mark, dateOrder, datePattern, centuryStart, zone, fractions);
    }

    public CellFormat withDateOrder(@Nullable DateOrder order) {
        return new CellFormat(decimalMark, order, datePattern, centuryStart, zone, fractions);
    }

    public CellFormat withCenturyStart(int year) {
        return new CellFormat(decimalMark, dateOrder, datePattern, year, zone, fractions);
    }
}
