package org.cascade4j.tabular.internal.table;

import java.util.Arrays;

/** A column's numbers in blocks, so that growing never copies them all. Rows that are not set are NaN. */
final class DenseCells implements NumberCells {
    private static final int SHIFT = 12;
    private static final int BLOCK = 1 << SHIFT;

    /** Blocks up to this one keep every digit, so that only large tables are ever rounded. */
    private static final int EXACT_BLOCKS = 16;

    /** A float holds every whole number up to this. */
    private static final int EXACT_FLOAT = 1 << 24;

    private boolean exact;

    /** A full block is either wide, or narrow and counted from its origin. */
    private double[][] wide = {new double[16]};

    private float[][] narrow = new float[1][];
    private double[] origins = new double[1];
    private int size;

    /** Unless exact, fractions in a large table are kept to float32's precision around a nearby value. */
    DenseCells(boolean exact) {
        this.exact = exact;
    }

    @Override
    public void set(int row, double value) {
        while (size < row) {
            add(Double.NaN);
        }
        add(value);
    }

    /** Sets the rows from this one on. */
    void setAll(int row, double[] values) {
        for (int done = 0; done < values.length; ) {
            // The first of them makes room for as many as its block holds.
            set(row + done, values[done]);
            double[] block = wide[(size - 1) >> SHIFT];
            int index = (size - 1) & (BLOCK - 1);
            int count = Math.min(values.length - done, block.length - index);
            System.arraycopy(values, done, block, index, count);
            size += count - 1;
            done += count;
        }
    }

    @Override
    public void keepExact() {
        exact = true;
    }

    /** Blocks that are yet to come will be narrow if they may be rounded, or if the last full one is. */
    @Override
    public long bytes(double growth) {
        int full = Math.max(0, size - 1) >> SHIFT;
        boolean willNarrow = full > 0 && narrow[full - 1] != null;
        long exactCells = Math.min((long) (growth * size), (EXACT_BLOCKS + 1L) * BLOCK);
        long laterCells = (long) (growth * size) - exactCells;
        return exactCells * (willNarrow && full <= EXACT_BLOCKS ? Float.BYTES : Double.BYTES)
                + laterCells * (willNarrow || (!exact && full <= EXACT_BLOCKS) ? Float.BYTES : Double.BYTES);
    }

    private void add(double value) {
        int block = size >> SHIFT;
        int index = size & (BLOCK - 1);
        if (index == 0 && block > 0) {
            startBlock(block);
        } else if (index == wide[block].length) {
            wide[block] = Arrays.copyOf(wide[block], 2 * index);
        }
        wide[block][index] = value;
        size++;
    }

    @Override
    public double get(int row) {
        if (row >= size) {
            return Double.NaN;
        }
        int block = row >> SHIFT;
        float[] floats = narrow[block];
        return floats == null ? wide[block][row & (BLOCK - 1)] : origins[block] + floats[row & (BLOCK - 1)];
    }

    /** Neighbouring rows share the search for their block. */
    @Override
    public void get(int[] rows, double[] into) {
        for (int i = 0; i < rows.length; ) {
            int block = rows[i] >> SHIFT;
            float[] floats = rows[i] < size ? narrow[block] : null;
            if (floats == null) {
                into[i] = get(rows[i]);
                i++;
                continue;
            }
            double origin = origins[block];
            for (; i < rows.length && rows[i] >> SHIFT == block; i++) {
                into[i] = origin + floats[rows[i] & (BLOCK - 1)];
            }
        }
    }

    private void startBlock(int block) {
        if (block == wide.length) {
            wide = Arrays.copyOf(wide, 2 * block);
            narrow = Arrays.copyOf(narrow, 2 * block);
            origins = Arrays.copyOf(origins, 2 * block);
        }
        double[] full = wide[block - 1];
        if (narrowed(block - 1, full, !exact && block > EXACT_BLOCKS)) {
            wide[block - 1] = new double[0];
            wide[block] = full;
        } else {
            wide[block] = new double[BLOCK];
        }
    }

    /** Whole numbers are never rounded, because they may be codes. */
    private boolean narrowed(int block, double[] values, boolean mayRound) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (double value : values) {
            min = value < min ? value : min;
            max = value > max ? value : max;
        }
        double origin = min > 0 ? Math.floor(min) : max < 0 ? Math.ceil(max) : 0;
        origin = Double.isFinite(origin) ? origin : 0;
        float[] floats = new float[BLOCK];
        double tolerance = mayRound ? 1e-7 * (max - min) : 0;
        boolean holdsWholeNumbers = max - origin <= EXACT_FLOAT && origin - min <= EXACT_FLOAT;
        for (int i = 0; i < BLOCK; i++) {
            floats[i] = (float) (values[i] - origin);
            double error = Math.abs(origin + floats[i] - values[i]);
            if (error > tolerance || (!holdsWholeNumbers && error > 0 && values[i] == Math.rint(values[i]))) {
                return false;
            }
        }
        narrow[block] = floats;
        origins[block] = origin;
        return true;
    }
}
