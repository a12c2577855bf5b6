package org.cascade4j.xlsx.internal;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.spi.TableFormat;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** The service that provides xlsx. It reads the sheet that the user names, or else the only visible one with a table. */
public final class XlsxFormat implements TableFormat {
    @Override
    public FileFormat format() {
        return FileFormat.XLSX;
    }

    @Override
    public RowCursor open(String name, SeekableByteChannel file, ReadOptions options, Consumer<Warning> warnings) {
        try {
            // Read from a stream, the archive is held in memory, and leaves nothing to close.
            ReadableWorkbook workbook =
                    new ReadableWorkbook(Channels.newInputStream(file), new ReadingOptions(true, false));
            List<Sheet> sheets = workbook.getSheets().toList();
            String wanted = options.sheet();
            return new SheetCursor(
                    name, wanted == null ? onlyTable(name, sheets, warnings) : sheet(name, sheets, wanted));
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

    private static Sheet onlyTable(String name, List<Sheet> sheets, Consumer<Warning> warnings) throws IOException {
        if (sheets.size() == 1) {
            return sheets.get(0);
        }
        List<Sheet> filled = withRows(sheets, 1);
        List<Sheet> tables = filled.size() > 1 ? withRows(filled, 2) : filled;
        if (filled.isEmpty()) {
            throw new InvalidInputException(name + " has no visible sheet with any cells");
        } else if (tables.size() != 1) {
            throw new InvalidInputException(name + " has several sheets: " + names(filled))
                    .withHint("sheet", "chooses one");
        } else if (filled.size() > 1) {
            warnings.accept(new Warning(
                            name + ": read the sheet " + names(tables) + ", as no other has several rows and columns")
                    .withHint("sheet", "chooses another"));
        }
        return tables.get(0);
    }

    /** The visible sheets that have at least this many rows of at least as many cells. */
    private static List<Sheet> withRows(List<Sheet> sheets, int size) throws IOException {
        List<Sheet> found = new ArrayList<>();
        for (Sheet sheet : sheets) {
            if (sheet.getVisibility() == SheetVisibility.VISIBLE) {
                try (Stream<Row> rows = sheet.openStream()) {
                    if (rows.filter(row -> SheetCursor.filledCells(row) >= size)
                                    .limit(size)
                                    .count()
                            == size) {
                        found.add(sheet);
                    }
                }
            }
        }
        return found;
    }

    private static Sheet sheet(String name, List<Sheet> sheets, String wanted) {
        return Stream.concat(
                        sheets.stream().filter(sheet -> sheet.getName().equalsIgnoreCase(wanted)),
                        sheets.stream().filter(sheet -> wanted.equals(Integer.toString(sheet.getIndex() + 1))))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        name + " has no sheet " + Names.quote(wanted) + "; it has " + names(sheets)));
    }

    private static String names(List<Sheet> sheets) {
        return sheets.stream().map(Sheet::getName).map(Names::quote).collect(Collectors.joining(", "));
    }
}
