package org.cascade4j.tabular.internal.table;

import java.util.Arrays;

/** The numbers of a column of a sparse file, which take memory only where the file gives one. */
final class SparseCells implements NumberCells {
    private final double omitted;
    private int[] rows = {};
    private double[] values = {};
    private int size;

    /** Rows that are not set have this value. */
    SparseCells(double omitted) {
        this.omitted = omitted;
    }

    @Override
    public void set(int row, double value) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, size + size / 2 + 4);
            values = Arrays.copyOf(values, rows.length);
        }
        rows[size] = row;
        values[size++] = value;
    }

    @Override
    public double get(int row) {
        // A cell's index is at most its row, and equals it in a column without gaps.
        int index = row < size && rows[row] == row ? row : Arrays.binarySearch(rows, 0, size, row);
        return index < 0 ? omitted : values[index];
    }

    @Override
    public long bytes(double growth) {
        return (long) (1.5 * growth * size * (Integer.BYTES + Double.BYTES));
    }
}
