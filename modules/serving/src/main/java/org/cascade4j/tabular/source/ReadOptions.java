package org.cascade4j.tabular.source;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.text.SimpleDateFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.jspecify.annotations.Nullable;

/**
 * How a table is written. Whatever is not given is worked out from the table, or taken from the model that reads it. It
 * is immutable.
 */
public final class ReadOptions implements Serializable {
    private static final long serialVersionUID = 1;
    private static final ReadOptions DEFAULTS = new ReadOptions(new Values());

    /** Changed only while a copy is made, and then published through a final field. */
    private static final class Values implements Serializable {
        private static final long serialVersionUID = 1;
        private @Nullable FileFormat format;
        private @Nullable String encoding;
        private @Nullable Character delimiter;
        private @Nullable Boolean header;
        private @Nullable DecimalMark decimalMark;
        private @Nullable DateOrder dateOrder;
        private @Nullable String datePattern;
        private @Nullable Integer centuryStart;
        private @Nullable String sheet;
        private List<String> missing = List.of();
        private List<String> notMissing = List.of();
        private boolean skipBadRows;
    }

    private final Values values;

    private ReadOptions(Values values) {
        this.values = values;
    }

    /** Returns the options that give nothing. */
    public static ReadOptions defaults() {
        return DEFAULTS;
    }

    private ReadOptions with(Consumer<Values> change) {
        Values copy = new Values();
        copy.format = values.format;
        copy.encoding = values.encoding;
        copy.delimiter = values.delimiter;
        copy.header = values.header;
        copy.decimalMark = values.decimalMark;
        copy.dateOrder = values.dateOrder;
        copy.datePattern = values.datePattern;
        copy.centuryStart = values.centuryStart;
        copy.sheet = values.sheet;
        copy.missing = values.missing;
        copy.notMissing = values.notMissing;
        copy.skipBadRows = values.skipBadRows;
        change.accept(copy);
        return new ReadOptions(copy);
    }

    /** Returns options that read this format, whatever the content suggests. */
    public ReadOptions withFormat(FileFormat format) {
        return with(copy -> copy.format = format);
    }

    /** Returns options that decode text so. Otherwise it is UTF-8, or the UTF-16 that a byte-order mark announces. */
    public ReadOptions withEncoding(Charset encoding) {
        return with(copy -> copy.encoding = encoding.name());
    }

    /**
     * Returns options that split fields at this character. A space stands for runs of spaces and tabs.
     *
     * @throws InvalidInputException if it is a quote, {@code #} or a line break
     */
    public ReadOptions withDelimiter(char delimiter) {
        if ("\"#\r\n".indexOf(delimiter) >= 0) {
            throw new InvalidInputException("the delimiter cannot be a quote, # or a line break");
        }
        return with(copy -> copy.delimiter = delimiter);
    }

    /** Returns options that say whether a row of a delimited file or a sheet names the columns. */
    public ReadOptions withHeader(boolean header) {
        return with(copy -> copy.header = header);
    }

    /** Returns options that read numbers with this decimal mark. */
    public ReadOptions withDecimalMark(DecimalMark mark) {
        return with(copy -> copy.decimalMark = mark);
    }

    /** Returns options that read dates such as 01/02/2024 in this order. */
    public ReadOptions withDateOrder(DateOrder order) {
        return with(copy -> copy.dateOrder = order);
    }

    /**
     * Returns options that try this {@link SimpleDateFormat} pattern on dates first, in English and UTC.
     *
     * @throws InvalidInputException if it is no such pattern
     */
    public ReadOptions withDatePattern(String pattern) {
        try {
            String checked = new SimpleDateFormat(pattern, Locale.ENGLISH).toPattern();
            return with(copy -> copy.datePattern = checked);
        } catch (IllegalArgumentException malformed) {
            throw new InvalidInputException(
                    Names.quote(pattern) + " is not a date pattern such as yyyy-MM-dd HH:mm", malformed);
        }
    }

    /**
     * Returns options that place two-digit years in the hundred years from this one, rather than from 1969.
     *
     * @throws InvalidInputException if it has not four digits
     */
    public ReadOptions withCenturyStart(int year) {
        if (year < 1000 || year > 9999) {
            throw new InvalidInputException("the century must start at a year of four digits, not " + year);
        }
        return with(copy -> copy.centuryStart = year);
    }

    /** Returns options that read this sheet of a workbook, given by its name or its position from 1. */
    public ReadOptions withSheet(String sheet) {
        return with(copy -> copy.sheet = sheet);
    }

    /** Returns options that also take these spellings, such as {@code -200}, as no value. */
    public ReadOptions withMissing(String... tokens) {
        return with(copy -> copy.missing = union(copy.missing, tokens));
    }

    /** Returns options that take these usual spellings of no value, such as {@code NA}, as values. */
    public ReadOptions withNotMissing(String... tokens) {
        return with(copy -> copy.notMissing = union(copy.notMissing, tokens));
    }

    private static List<String> union(List<String> first, String[] more) {
        return Stream.concat(first.stream(), Stream.of(more)).distinct().toList();
    }

    /** Returns options that count and leave out rows that cannot be read, instead of stopping at the first. */
    public ReadOptions withSkipBadRows(boolean skip) {
        return with(copy -> copy.skipBadRows = skip);
    }

    /** Returns the format, if it was given. */
    public @Nullable FileFormat format() {
        return values.format;
    }

    /** Returns the encoding, if it was given. */
    public @Nullable Charset encoding() {
        return values.encoding == null ? null : Charset.forName(values.encoding);
    }

    /** Returns the delimiter, if it was given. */
    public @Nullable Character delimiter() {
        return values.delimiter;
    }

    /** Returns whether there is a header, if that was given. */
    public @Nullable Boolean header() {
        return values.header;
    }

    /** Returns the decimal mark, if it was given. */
    public @Nullable DecimalMark decimalMark() {
        return values.decimalMark;
    }

    /** Returns the order of day and month, if it was given. */
    public @Nullable DateOrder dateOrder() {
        return values.dateOrder;
    }

    /** Returns the date pattern, if it was given. */
    public @Nullable String datePattern() {
        return values.datePattern;
    }

    /** Returns the earliest year that two digits stand for, if it was given. */
    public @Nullable Integer centuryStart() {
        return values.centuryStart;
    }

    /** Returns the sheet, if it was given. */
    public @Nullable String sheet() {
        return values.sheet;
    }

    /** Returns the added spellings of no value. */
    public List<String> missing() {
        return values.missing;
    }

    /** Returns the usual spellings of no value that are values here. */
    public List<String> notMissing() {
        return values.notMissing;
    }

    /** Returns whether bad rows are left out. */
    public boolean skipBadRows() {
        return values.skipBadRows;
    }
}
