package org.cascade4j.tabular.internal.read;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.cascade4j.InvalidInputException;

/** Delimited text split into rows by FastCSV, without a string for each cell. A blank line is a row with no cells. */
final class CsvRows implements RowFeed {
    /** FastCSV accepts a quote that is never closed. This last line then ends up inside it, which gives it away. */
    private static final String END = "\uFFFF";

    private final String name;
    private final Handler handler;
    private final Iterator<Row> records;

    CsvRows(String name, Reader text, Dialect dialect) {
        char delimiter = dialect.delimiter();
        this.name = name;
        handler = new Handler(delimiter == ' ');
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
    public boolean next(Row row) throws IOException {
        handler.row = row;
        try {
            if (records.hasNext()) {
                records.next();
                int last = row.size() - 1;
                if (last >= 0 && handler.endsInSentinel) {
                    if (last == 0 && row.text(0).equals(END) && !handler.lastQuoted) {
                        return false;
                    }
                    throw new InvalidInputException(
                            name + " line " + row.line() + " opens a quote that is never closed");
                } else if (last == 0 && row.isBlank(0) && !handler.lastQuoted) {
                    row.start(row.line());
                }
                return true;
            }
            return false;
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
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

    private final class Handler extends CsvCallbackHandler<Row> {
        private final boolean runs;
        private Row row = new Row();
        private boolean endsInSentinel;
        private boolean lastQuoted;

        Handler(boolean runs) {
            this.runs = runs;
        }

        @Override
        protected void beginRecord(long line) {
            row.start(line);
            endsInSentinel = false;
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            if (length > 0 || quoted || !runs) {
                row.add(buffer, offset, length);
                if (row.size() == 1 && !quoted && (row.startsWith(0, "#") || row.startsWith(0, "// "))) {
                    row.markPossibleComment();
                }
                endsInSentinel = length > 0 && buffer[offset + length - 1] == END.charAt(0);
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
        private final Reader end = new StringReader("\n" + END);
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
