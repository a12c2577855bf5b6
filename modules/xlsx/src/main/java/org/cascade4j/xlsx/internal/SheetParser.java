package org.cascade4j.xlsx.internal;

import java.io.Closeable;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sheet's XML as rows of values. */
final class SheetParser implements Closeable {
    private static final Pattern SUM =
            Pattern.compile("(?:SUM\\(|SUBTOTAL\\(\\d+,)\\$?([A-Z]+)\\$?\\d+:\\$?\\1\\$?\\d+\\)");

    private final Workbook workbook;
    private final XmlPart xml;
    private int row = -1;
    private boolean totalsColumn;

    SheetParser(Workbook workbook, Workbook.Sheet sheet) throws IOException {
        this.workbook = workbook;
        xml = workbook.open(sheet.part());
    }

    /** The next row that the file lists, with the values that it has in this range; null after the range's last. */
    @Nullable
    SheetRow next(Range range) throws IOException {
        if (!xml.find("row")) {
            return null;
        }
        row = xml.attribute("r", row + 2) - 1;
        if (row > range.bottom()) {
            return null;
        }
        totalsColumn = false;
        NavigableMap<Integer, Object> cells = new TreeMap<>();
        int depth = xml.depth();
        int column = -1;
        for (String element = xml.nextWithin(depth); !element.isEmpty(); element = xml.nextWithin(depth)) {
            if (element.equals("c")) {
                column = column(xml, column);
                Object value = range.hasRow(row) && range.hasColumn(column) ? value(column) : "";
                if (!"".equals(value)) {
                    cells.put(column, value);
                }
            }
        }
        return new SheetRow(row, cells, totalsColumn);
    }

    /** Of the current cell. One without an address follows the cell before it. */
    static int column(XmlPart xml, int previous) {
        String address = xml.attribute("r");
        return address.isEmpty() ? previous + 1 : Range.columnOf(address);
    }

    /** Empty text for none. A formula gives the result that was saved with it, and an error such as #DIV/0! its text. */
    private Object value(int column) throws IOException {
        String type = xml.attribute("t");
        int style = xml.attribute("s", 0);
        String stored = "";
        boolean hasFormula = false;
        int depth = xml.depth();
        for (String element = xml.nextWithin(depth); !element.isEmpty(); element = xml.nextWithin(depth)) {
            if (element.equals("f")) {
                hasFormula = true;
                Matcher sum = SUM.matcher(xml.text());
                totalsColumn |= sum.matches() && Range.columnOf(sum.group(1)) == column;
            } else if (element.equals("v") || element.equals("is")) {
                stored = element.equals("v") ? XmlPart.unescape(xml.text()) : xml.richText();
            }
        }
        if (stored.isEmpty() && hasFormula && !type.equals("str")) {
            // A row of totals is passed over, so it needs no results.
            return totalsColumn ? "" : new Uncalculated(Range.address(row, column));
        }
        return switch (stored.isEmpty() ? "str" : type) {
            case "", "n" -> workbook.format(style).read(stored);
            case "s" -> workbook.string(Integer.parseInt(stored));
            case "b" -> stored.equals("1") || stored.equals("true");
            case "d" -> stored.replaceFirst("^T", "");
            default -> stored;
        };
    }

    /** A formula that was saved without its result, as by a program that only writes workbooks. */
    record Uncalculated(String address) {}

    @Override
    public void close() throws IOException {
        xml.close();
    }
}
