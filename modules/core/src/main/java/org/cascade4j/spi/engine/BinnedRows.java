package org.cascade4j.spi.engine;

import java.io.Serializable;
import java.util.List;
import org.cascade4j.internal.model.Objective;

/**
 * Rows for boosting trees on. A feature is a byte, its bin, and four features make a group. A view is one way of binning and
 * grouping them, and a tree works on one.
 *
 * @param blocks [view, group, row] for each {@link #BLOCK_ROWS} rows in turn. Byte k is the bin of the group's slot k
 * @param targets [rows, outputs]
 * @param weights one for each row
 * @param start the outputs' sums before any tree, [rows, outputs]
 */
@SuppressWarnings("ArrayRecordComponent") // One entry for each row.
public record BinnedRows(List<int[][][]> blocks, float[] targets, float[] weights, double[] start, Objective objective)
        implements Serializable {
    public static final int BLOCK_ROWS = 4096;
    public static final int GROUP = 4;
    public static final int BIN_BITS = 6;

    /** A feature has at most this many. */
    public static final int BINS = 1 << BIN_BITS;

    public int size() {
        return weights.length;
    }

    public int outputs() {
        return targets.length / weights.length;
    }
}
