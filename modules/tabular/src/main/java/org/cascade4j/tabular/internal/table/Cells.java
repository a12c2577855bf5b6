package org.cascade4j.tabular.internal.table;

import java.util.Arrays;

/** A column's numbers in blocks, so that growing never copies them all. */
final class Cells {
    private static final int SHIFT = 12;
    private static final int BLOCK = 1 << SHIFT;

    /** Blocks up to this one keep every digit, so that only large tables are ever rounded. */
    private static final int EXACT_BLOCKS = 16;

    private final boolean exact;

    /** A full block is either wide, or narrow and counted from its origin. */
    private double[][] wide = {new double[16]};

    private float[][] narrow = new float[1][];
    private double[] origins = new double[1];
    private int size;

    /** Unless exact, fractions in a large table are kept to float32's precision around a nearby value. */
    Cells(boolean exact) {
        this.exact = exact;
    }

    void add(double value) {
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

    double get(int row) {
        int block = row >> SHIFT;
        float[] floats = narrow[block];
        return floats == null ? wide[block][row & (BLOCK - 1)] : origins[block] + floats[row & (BLOCK - 1)];
    }

    int size() {
        return size;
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
        for (int i = 0; i < BLOCK; i++) {
            floats[i] = (float) (values[i] - origin);
            double error = Math.abs(origin + floats[i] - values[i]);
            if (error > 0 && (!mayRound || error > 1e-7 * (max - min) || values[i] == Math.rint(values[i]))) {
                return false;
            }
        }
        narrow[block] = floats;
        origins[block] = origin;
        return true;
    }
}
