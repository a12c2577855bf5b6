package org.cascade4j.tabular.internal.read;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The first rows of a delimited file or a sheet, as text.
 *
 * @param width the most usual number of fields
 */
record RowSample(List<List<String>> rows, int width) {
    static RowSample of(List<List<String>> rows) {
        TreeMap<Integer, Integer> widths = new TreeMap<>(Comparator.reverseOrder());
        rows.forEach(row -> widths.merge(row.size(), 1, Integer::sum));
        int width = widths.isEmpty()
                ? 1
                : Collections.max(widths.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        return new RowSample(rows, width);
    }

    /** The rows of the usual width. */
    List<List<String>> even() {
        return rows.stream().filter(row -> row.size() == width).toList();
    }

    static long filled(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
}
