package org.cascade4j.xlsx.internal;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.spi.TableFormat;

/** The service that provides xlsx. */
public final class XlsxFormat implements TableFormat {
    @Override
    public FileFormat format() {
        return FileFormat.XLSX;
    }

    @Override
    public RowCursor open(String name, SeekableByteChannel file, ReadOptions options, Consumer<Warning> warnings) {
        try {
            Workbook workbook = new Workbook(name, file);
            TableChoice choice = TableChoice.of(workbook, options.sheet(), warnings);
            Range range = choice.range();
            if (choice.sheet().tables().size() < 2 && choice.survey().hasCellsPast(range)) {
                warnings.accept(new Warning(
                        name + ": passed over the cells outside " + range + ", which stand apart from the table"));
            }
            Workbook.DeclaredTable table = choice.table();
            Range records = new Range(
                    range.top(),
                    range.left(),
                    range.bottom() - (table == null ? 0 : table.totalsRows()),
                    range.right());
            Boolean hasHeader = Boolean.FALSE.equals(options.header())
                    ? Boolean.FALSE
                    : table == null ? null : Boolean.valueOf(table.hasHeader());
            return new TableCursor(
                    name,
                    new SheetParser(workbook, choice.sheet()),
                    records,
                    choice.survey().merges(),
                    hasHeader,
                    warnings);
        } catch (IOException | RuntimeException failure) {
            throw unreadable(name, failure);
        }
    }

    static RuntimeException unreadable(String name, Exception failure) {
        if (Thread.currentThread().isInterrupted()) {
            return new CancellationException("interrupted while reading " + name);
        }
        return failure instanceof InvalidInputException refusal
                ? refusal
                : new InvalidInputException(
                        name + " is damaged, cut short, or another kind of Office file than an xlsx workbook", failure);
    }
}
