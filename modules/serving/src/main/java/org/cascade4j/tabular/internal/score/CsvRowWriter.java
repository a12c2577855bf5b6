package org.cascade4j.tabular.internal.score;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.RowWriter;
import org.jspecify.annotations.Nullable;

/** Writes rows as UTF-8 CSV under a header. */
public final class CsvRowWriter implements RowWriter {
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

    private final Writer text;
    private final CsvWriter csv;
    private final boolean guarded;

    /** If guarded, text that a spreadsheet would run as a formula gets an apostrophe in front. */
    public CsvRowWriter(OutputStream out, List<TableColumn> columns, boolean guarded) throws IOException {
        this.guarded = guarded;
        text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .quoteStrategy(new Quotes(columns.size() == 1))
                .build(text);
        write(columns.stream().map(TableColumn::name).toList());
    }

    /** Quotes what a spreadsheet with another delimiter would split, and a lone empty field, which would be no row. */
    private record Quotes(boolean oneColumn) implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return oneColumn;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
        }
    }

    @Override
    public void write(List<? extends @Nullable Object> cells) throws IOException {
        List<String> fields = new ArrayList<>(cells.size());
        for (Object cell : cells) {
            fields.add(cell instanceof Number number ? Numbers.format(number.doubleValue()) : text(cell));
        }
        try {
            csv.writeRecord(fields);
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
        }
    }

    private String text(@Nullable Object cell) {
        String written = Objects.toString(cell, "");
        String visible = Texts.tidy(written);
        boolean formula =
                !visible.isEmpty() && FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0 && !Numbers.isNumber(written);
        return guarded && formula ? "'" + written : written;
    }

    @Override
    public void flush() throws IOException {
        text.flush();
    }

    @Override
    public void close() throws IOException {
        flush();
    }
}
