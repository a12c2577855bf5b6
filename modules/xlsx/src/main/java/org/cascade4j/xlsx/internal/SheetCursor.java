package org.cascade4j.xlsx.internal;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** A sheet's rows from its first to its last that has a cell, so that their numbers are those that Excel shows. */
final class SheetCursor implements RowCursor {
    private final String name;
    private final Stream<Row> stream;
    private final Iterator<Row> rows;
    private final Map<String, NumberFormat> formats = new HashMap<>();
    private @Nullable Row ahead;
    private int rowNumber;

    SheetCursor(String name, Sheet sheet) throws IOException {
        this.name = name;
        stream = sheet.openStream();
        rows = stream.iterator();
    }

    static long filledCells(Row row) {
        return row.stream()
                .filter(cell -> cell != null && !cell.getText().isEmpty())
                .count();
    }

    @Override
    public List<TableColumn> columns() {
        return List.of();
    }

    @Override
    public boolean next(CellSink sink) {
        try {
            while (ahead == null && rows.hasNext()) {
                Row row = rows.next();
                ahead = filledCells(row) > 0 ? row : null;
            }
            if (ahead == null) {
                return false;
            } else if (++rowNumber >= ahead.getRowNum()) {
                ahead.forEach(cell -> sink.add(cell == null ? null : value(cell)));
                ahead = null;
            }
            return true;
        } catch (RuntimeException failure) {
            throw XlsxFormat.unreadable(name, failure);
        }
    }

    /** A formula gives the result that was saved with it, and an error such as #DIV/0! its text. */
    private @Nullable Object value(Cell cell) {
        Object value = cell.getValue();
        if (value instanceof BigDecimal number) {
            Integer id = cell.getDataFormatId();
            String code = cell.getDataFormatString();
            return formats.computeIfAbsent(id + " " + code, unseen -> NumberFormat.of(id, code))
                    .read(cell, number);
        } else if (value == null && cell.getType() == CellType.FORMULA) {
            throw new InvalidInputException(name + " has a formula with no saved result in cell " + cell.getAddress()
                    + "; open and save it in a spreadsheet program");
        }
        return cell.getType() == CellType.ERROR ? cell.getRawValue() : value;
    }

    @Override
    public void close() {
        stream.close();
    }
}
