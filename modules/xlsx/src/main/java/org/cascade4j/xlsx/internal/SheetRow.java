package org.cascade4j.xlsx.internal;

import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The cells of a row that have a value, by their column.
 *
 * @param index from 0
 * @param totalsColumn whether a formula in it sums a run of its own column
 */
record SheetRow(int index, NavigableMap<Integer, Object> cells, boolean totalsColumn) {
    static SheetRow empty(int index) {
        return new SheetRow(index, new TreeMap<>(), false);
    }
}
