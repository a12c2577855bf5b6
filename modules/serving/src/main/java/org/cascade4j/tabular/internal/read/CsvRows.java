package org.cascade4j.tabular.internal.read;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Iterator;
import org.cascade4j.InvalidInputException;

/** Delimited text split into rows by FastCSV, without a string for each cell. */
final class CsvRows implements RowSplitter {
    /** FastCSV accepts a quote that is never closed. This last line then ends up inside it, which gives it away. */
    private static final String END = "\uFFFF\uFFFE";

    private final String name;
    private final Handler handler;
    private final Iterator<Row> records;
    private boolean endedInQuote;

    /** The text is whole lines, and comes after so many. */
    CsvRows(String name, Reader text, Dialect dialect, long linesBefore) {
        char delimiter = dialect.delimiter();
        this.name = name;
        handler = new Handler(delimiter == ' ', linesBefore);
        records = CsvReader.builder()
                .fieldSeparator(delimiter)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(dialect.padded())
                .skipEmptyLines(false)
                .maxBufferSize(Limits.LINE_CHARACTERS + 1_000_000)
                .build(handler, new Ended(text, delimiter == ' '))
                .iterator();
    }

    @Override
    public boolean next(Row row) {
        handler.row = row;
        try {
            if (records.hasNext()) {
                records.next();
                int last = row.size() - 1;
                if (last >= 0 && handler.endsInSentinel) {
                    endedInQuote = handler.lastQuoted;
                    return false;
                } else if (last == 0 && row.isBlank(0) && !handler.lastQuoted) {
                    row.start(row.line());
                }
                return true;
            }
            return false;
        } catch (CsvParseException failure) {
            if (failure.getCause() instanceof InvalidInputException refusal) {
                throw refusal;
            }
            throw new InvalidInputException(
                    name + " line " + row.line() + " has a stray quote; a field with quotes in it must be in quotes "
                            + "itself, with its own doubled",
                    failure);
        }
    }

    @Override
    public boolean endedInQuote() {
        return endedInQuote;
    }

    private final class Handler extends CsvCallbackHandler<Row> {
        private final boolean runs;
        private final long linesBefore;
        private Row row = new Row();
        private boolean endsInSentinel;
        private boolean lastQuoted;

        Handler(boolean runs, long linesBefore) {
            this.linesBefore = linesBefore;
            this.runs = runs;
        }

        @Override
        protected void beginRecord(long line) {
            row.start(linesBefore + line);
            endsInSentinel = false;
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            if (length > 0 || quoted || !runs) {
                row.add(buffer, offset, length);
                if (row.size() == 1 && !quoted) {
                    row.checkForComment();
                }
                endsInSentinel = length > 1
                        && buffer[offset + length - 1] == END.charAt(1)
                        && buffer[offset + length - 2] == END.charAt(0);
                lastQuoted = quoted;
                if (row.size() > Limits.COLUMNS) {
                    Limits.checkColumns(row.size(), name + " line " + row.line());
                }
            }
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return row.size();
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length) {}

        @Override
        protected void setEmpty() {}

        @Override
        protected Row buildRecord() {
            return row;
        }
    }

    /** The text and then {@link #END} on a line of its own, with tabs as spaces if they separate alike. */
    private static final class Ended extends Reader {
        private final Reader text;
        private final Reader end = new StringReader(END);
        private final boolean tabsAsSpaces;
        private boolean finished;

        Ended(Reader text, boolean tabsAsSpaces) {
            this.text = text;
            this.tabsAsSpaces = tabsAsSpaces;
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int count = finished ? -1 : text.read(into, offset, length);
            for (int i = offset; tabsAsSpaces && i < offset + count; i++) {
                into[i] = into[i] == '\t' ? ' ' : into[i];
            }
            finished = count < 0;
            return finished ? end.read(into, offset, length) : count;
        }

        @Override
        public void close() {}
    }
}
