package org.cascade4j.xlsx.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Where a sheet's cells lie, and which are merged. The merges come last in the file, so this takes a pass of its own. */
final class SheetSurvey {
    /** So few cells, away from all the others, are notes or slips. */
    private static final int MAX_STRAY_CELLS = 10;

    private static final int STRAY_ROWS_AWAY = 100;

    private final int[] byColumn = new int[Range.MAX_COLUMNS];
    private final List<Range> merges = new ArrayList<>();
    private int[] byRow = {};
    private long cells;

    SheetSurvey(Workbook workbook, Workbook.Sheet sheet) throws IOException {
        try (XmlPart xml = workbook.open(sheet.part())) {
            int row = -1;
            int column = -1;
            boolean counted = true;
            for (String element = xml.nextWithin(0); !element.isEmpty(); element = xml.nextWithin(0)) {
                switch (element) {
                    case "row" -> {
                        row = Objects.checkIndex(xml.attribute("r", row + 2) - 1, Range.MAX_ROWS);
                        column = -1;
                    }
                    case "c" -> {
                        column = SheetParser.column(xml, column);
                        counted = false;
                    }
                    case "v", "is", "f" -> {
                        if (!counted) {
                            count(row, column);
                        }
                        counted = true;
                    }
                    case "mergeCell" -> merges.add(Range.of(xml.attribute("ref")));
                    case "extLst" -> counted = true;
                    default -> {}
                }
            }
        }
        merges.sort(Comparator.comparingInt(Range::top));
    }

    private void count(int row, int column) {
        byRow = row < byRow.length ? byRow : Arrays.copyOf(byRow, 2 * row + 1);
        byRow[row]++;
        byColumn[column]++;
        cells++;
    }

    long cells() {
        return cells;
    }

    /** From the top down. */
    List<Range> merges() {
        return merges;
    }

    /** Whether it has at least this many rows of at least as many cells. */
    boolean hasRows(int size) {
        return Arrays.stream(byRow).filter(count -> count >= size).count() >= size;
    }

    /** From A1 to the last cells that are not strays. */
    Range extent() {
        long rows = Arrays.stream(byRow).filter(count -> count > 0).count();
        return new Range(
                0,
                0,
                last(byRow, STRAY_ROWS_AWAY, MAX_STRAY_CELLS),
                last(byColumn, 1, Math.min(MAX_STRAY_CELLS, rows / 2)));
    }

    /** The first line with cells after which come a gap of this many lines and then only strays, or else the last. */
    private int last(int[] counts, int gap, long strays) {
        int last = 0;
        long before = 0;
        for (int line = 0; line < counts.length; line++) {
            if (counts[line] > 0) {
                if (line - last > gap && cells - before <= Math.min(strays, before - 1)) {
                    break;
                }
                last = line;
                before += counts[line];
            }
        }
        return last;
    }

    /** A table's range, with the rows and columns that a program has added beside it without telling the table. */
    Range grown(Workbook.DeclaredTable table) {
        Range range = table.range();
        int bottom = range.bottom();
        while (table.totalsRows() == 0 && bottom + 1 < byRow.length && byRow[bottom + 1] > 0) {
            bottom++;
        }
        int right = range.right();
        while (right + 1 < byColumn.length && 2 * byColumn[right + 1] > range.height()) {
            right++;
        }
        return new Range(range.top(), range.left(), bottom, right);
    }

    /** Whether any cell lies below or to the right of the range. */
    boolean hasCellsPast(Range range) {
        return Arrays.stream(byRow).skip(range.bottom() + 1L).anyMatch(count -> count > 0)
                || Arrays.stream(byColumn).skip(range.right() + 1L).anyMatch(count -> count > 0);
    }
}
