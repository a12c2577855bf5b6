package org.cascade4j.tabular.internal.table;

import java.util.Arrays;

/** Whole numbers by row, in blocks that take no memory while all are 0, and a byte a cell while all are small. */
final class IntCells {
    private static final int SHIFT = 12;
    private static final int BLOCK = 1 << SHIFT;

    /** A block is small, large or absent. Its rows past its length are 0. */
    private byte[][] small = {};

    private int[][] large = {};
    private long bytes;

    void set(int row, int value) {
        int block = row >> SHIFT;
        int index = row & (BLOCK - 1);
        if (block >= small.length) {
            small = Arrays.copyOf(small, 2 * block + 1);
            large = Arrays.copyOf(large, 2 * block + 1);
        }
        if (large[block] == null && value == (byte) value) {
            byte[] cells = small[block] == null ? new byte[0] : small[block];
            if (index >= cells.length) {
                small[block] = Arrays.copyOf(cells, capacity(row));
                bytes += small[block].length - cells.length;
            }
            small[block][index] = (byte) value;
            return;
        } else if (large[block] == null || index >= large[block].length) {
            int[] cells = new int[capacity(row)];
            for (int earlier = 0; earlier < index; earlier++) {
                cells[earlier] = get(row - index + earlier);
            }
            bytes += (long) Integer.BYTES * (cells.length - (large[block] == null ? 0 : large[block].length));
            large[block] = cells;
            small[block] = new byte[0];
        }
        large[block][index] = value;
    }

    /** The first block grows by doubling, since many tables are small and wide. */
    private static int capacity(int row) {
        return (int) Math.min(BLOCK, 2L * row + 8);
    }

    int get(int row) {
        int block = row >> SHIFT;
        int index = row & (BLOCK - 1);
        if (block >= small.length) {
            return 0;
        }
        int[] ints = large[block];
        if (ints != null) {
            return index < ints.length ? ints[index] : 0;
        }
        byte[] cells = small[block];
        return cells != null && index < cells.length ? cells[index] : 0;
    }

    long bytes() {
        return bytes;
    }
}
