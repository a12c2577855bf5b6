package org.cascade4j.tabular.internal.table;

import java.util.Arrays;

/** The numbers of a column of a sparse file. A row that the file gives none takes under two bits. */
final class SparseCells implements NumberCells {
    private final double omitted;
    /** A bit for each row that has a value. */
    private long[] present = {};

    /** For each of those words that has a bit, the values before it. */
    private int[] before = {};

    private double[] values = {};
    private int size;

    /** Rows that are not set have this value. */
    SparseCells(double omitted) {
        this.omitted = omitted;
    }

    @Override
    public void set(int row, double value) {
        int word = row / Long.SIZE;
        if (word >= present.length) {
            present = Arrays.copyOf(present, word + word / 2 + 1);
            before = Arrays.copyOf(before, present.length);
        }
        if (size == values.length) {
            values = Arrays.copyOf(values, size + size / 2 + 4);
        }
        before[word] = present[word] == 0 ? size : before[word];
        present[word] |= 1L << row;
        values[size++] = value;
    }

    @Override
    public double get(int row) {
        int word = row / Long.SIZE;
        return word >= present.length || (present[word] & 1L << row) == 0
                ? omitted
                : values[before[word] + Long.bitCount(present[word] & ((1L << row) - 1))];
    }

    @Override
    public long bytes(double growth) {
        return (long) (growth * (1.5 * size * Double.BYTES + (double) present.length * (Long.BYTES + Integer.BYTES)));
    }
}
