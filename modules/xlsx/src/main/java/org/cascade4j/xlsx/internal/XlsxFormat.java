package org.cascade4j.xlsx.internal;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableFormat;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** The service that provides xlsx. It reads the sheet that the user names, or else the only visible one with any cells. */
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
            return new SheetCursor(name, wanted == null ? onlySheet(name, sheets) : sheet(name, sheets, wanted));
        } catch (IOException | RuntimeException failure) {
            throw unreadable(name, failure);
        }
    }

    static RuntimeException unreadable(String name, Exception failure) {
        if (Thread.currentThread().isInterrupted()) {
            return new java.util.concurrent.CancellationException("interrupted while reading " + name);
        }
        return failure instanceof InvalidInputException refusal
                ? refusal
                : new InvalidInputException(
                        name + " is damaged, cut short, or another kind of Office file than an xlsx workbook", failure);
    }

    private static Sheet onlySheet(String name, List<Sheet> sheets) throws IOException {
        List<Sheet> filled = new ArrayList<>();
        for (Sheet sheet : sheets) {
            if (sheets.size() == 1 || (sheet.getVisibility() == SheetVisibility.VISIBLE && hasCells(sheet))) {
                filled.add(sheet);
            }
        }
        if (filled.isEmpty()) {
            throw new InvalidInputException(name + " has no visible sheet with any cells");
        } else if (filled.size() > 1) {
            throw new InvalidInputException(name + " has several sheets: " + names(filled))
                    .withHint("sheet", "chooses one");
        }
        return filled.get(0);
    }

    private static boolean hasCells(Sheet sheet) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            return rows.anyMatch(SheetCursor::hasCells);
        }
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
