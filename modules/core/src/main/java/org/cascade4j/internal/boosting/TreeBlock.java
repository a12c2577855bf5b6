package org.cascade4j.internal.boosting;

import static org.cascade4j.spi.engine.BinnedRows.BINS;
import static org.cascade4j.spi.engine.BinnedRows.BIN_BITS;
import static org.cascade4j.spi.engine.BinnedRows.GROUP;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;

/** One block of a {@link HostTreePass}, with its rows' sums. They take in the latest trees only when they are needed. */
final class TreeBlock {
    /** A row's state has its leaf in the lowest bits, then whether it is out of the sample, and then its place in the block. */
    private static final int UNSAMPLED_BIT = TreePass.MAX_DEPTH;

    private static final int ROW_SHIFT = UNSAMPLED_BIT + 1;
    private static final int LEAF_MASK = (1 << UNSAMPLED_BIT) - 1;
    private static final int LEAF_SHIFT = BIN_BITS + 2;

    /** What a block needs while it is in a batch. Batches are far smaller than a large table, so they pass these on. */
    static final class Scratch {
        private final float[] slopes;
        private final float[] curvatures;
        private final long[] packed;
        private final int[] states;

        /** The states of the rows that a level counts. */
        private final int[] counted;

        private int count;

        Scratch(int rows, int outputs) {
            slopes = new float[rows * outputs];
            curvatures = new float[slopes.length];
            packed = new long[rows];
            states = new int[rows];
            counted = new int[rows + 1];
        }
    }

    private final int firstRow;
    private final int size;
    private final int outputs;
    private final int[][][] bins;
    private final TargetMatrix targets;
    private final RowLoss loss;
    private final double[] sums;
    private int treesAdded;

    TreeBlock(BinnedRows rows, int index) {
        firstRow = index * BinnedRows.BLOCK_ROWS;
        size = Math.min(BinnedRows.BLOCK_ROWS, rows.size() - firstRow);
        outputs = rows.outputs();
        bins = rows.blocks().get(index);
        targets = new TargetMatrix(
                Arrays.copyOfRange(rows.targets(), firstRow * outputs, (firstRow + size) * outputs),
                Arrays.copyOfRange(rows.weights(), firstRow, firstRow + size));
        sums = Arrays.copyOfRange(rows.start(), firstRow * outputs, (firstRow + size) * outputs);
        loss = new RowLoss(rows.objective(), outputs);
    }

    int firstRow() {
        return firstRow;
    }

    int size() {
        return size;
    }

    void catchUp(List<TreePass.Tree> trees) {
        int[] leaves = new int[treesAdded < trees.size() ? size : 0];
        while (treesAdded < trees.size()) {
            TreePass.Tree tree = trees.get(treesAdded);
            Arrays.fill(leaves, 0);
            mark(leaves, tree.view(), tree.tests(), 0);
            add(leaves, tree.weights());
        }
    }

    /** Adds the tree whose leaves the scratch holds. */
    void add(Scratch scratch, TreePass.Tree tree) {
        add(scratch.states, tree.weights());
    }

    private void add(int[] states, float[] weights) {
        if (outputs == 1) {
            for (int row = 0; row < size; row++) {
                sums[row] += weights[states[row] & LEAF_MASK];
            }
        } else {
            for (int row = 0; row < size; row++) {
                int leaf = (states[row] & LEAF_MASK) * outputs;
                for (int output = 0; output < outputs; output++) {
                    sums[row * outputs + output] += weights[leaf + output];
                }
            }
        }
        treesAdded++;
    }

    /** Takes the rows through the tests from one on. */
    void mark(Scratch scratch, int view, List<TreePass.Split> tests, int from) {
        mark(scratch.states, view, tests, from);
    }

    private void mark(int[] states, int view, List<TreePass.Split> tests, int from) {
        for (int level = from; level < tests.size(); level++) {
            TreePass.Split test = tests.get(level);
            mark(states, bins[view][test.slot() / GROUP], Byte.SIZE * (test.slot() % GROUP), test.bin(), level);
        }
    }

    private static void mark(int[] states, int[] group, int shift, int bin, int level) {
        for (int row = 0; row < group.length; row++) {
            states[row] |= ((bin - ((group[row] >>> shift) & (BINS - 1))) >>> 31) << level;
        }
    }

    /** The batch has the rows between each two of the bounds. The others have no derivatives, and are out of the sample. */
    TreePass.Totals differentiate(Scratch scratch, TreePass.Batch batch, int[] bounds) {
        if (bounds[1] - bounds[0] < size) {
            Arrays.fill(scratch.slopes, 0);
            Arrays.fill(scratch.curvatures, 0);
            for (int row = 0; row < size; row++) {
                scratch.states[row] = row << ROW_SHIFT | 1 << UNSAMPLED_BIT;
            }
        }
        TreePass.Totals totals = TreePass.Totals.ZERO;
        for (int i = 0; i < bounds.length; i += 2) {
            loss.derivatives(
                    sums, targets, bounds[i], bounds[i + 1], batch.spread(), scratch.slopes, scratch.curvatures);
            sample(scratch.states, batch, bounds[i], bounds[i + 1]);
            totals = totals.plus(totals(scratch, batch.output(), bounds[i], bounds[i + 1]));
        }
        return totals;
    }

    private void sample(int[] states, TreePass.Batch batch, int from, int to) {
        int last = (int) (batch.share() * 256) - 1;
        long draws = batch.draws(firstRow + (from & -Long.BYTES));
        for (int row = from; row < to; row++) {
            draws = row % Long.BYTES == 0 ? batch.draws(firstRow + row) : draws;
            int draw = (int) (draws >>> (Byte.SIZE * (row % Long.BYTES))) & 0xff;
            states[row] = row << ROW_SHIFT | (last - draw) >>> 31 << UNSAMPLED_BIT;
        }
    }

    private TreePass.Totals totals(Scratch scratch, int output, int from, int to) {
        double slopes = 0;
        double squares = 0;
        double curvatures = 0;
        for (int at = from * outputs + output; at < to * outputs; at += outputs) {
            double slope = scratch.slopes[at];
            slopes += Math.abs(slope);
            squares += slope * slope;
            curvatures += scratch.curvatures[at];
        }
        double errors = 0;
        for (int at = from * outputs; loss.needsSpread() && at < to * outputs; at += outputs) {
            errors += Math.min(Math.abs(sums[at] - targets.targets()[at]), TreePass.Totals.MAX_ERROR);
        }
        return new TreePass.Totals(slopes, squares, curvatures, errors);
    }

    void pack(Scratch scratch, int output, float slopeUnit, float curvatureUnit) {
        for (int row = 0, at = output; row < size; row++, at += outputs) {
            scratch.packed[row] = ((long) (int) (scratch.slopes[at] * slopeUnit) << Integer.SIZE)
                    + (int) (scratch.curvatures[at] * curvatureUnit);
        }
    }

    /** Lists the sampled rows that a level counts, without a branch that would be mispredicted. */
    void select(Scratch scratch, TreePass.Level level) {
        int[] states = scratch.states;
        int[] counted = scratch.counted;
        int bit = Math.max(0, level.tests().size() - 1);
        int flip = level.passing() && !level.tests().isEmpty() ? 0 : 1;
        int count = 0;
        for (int row = 0; row < size; row++) {
            int state = states[row];
            counted[count] = state;
            count += (state >>> bit ^ flip) & ~(state >>> UNSAMPLED_BIT) & 1;
        }
        scratch.count = count;
    }

    /** The histogram's length is a power of two. The mask changes no index, but it spares the JIT compiler's bounds checks. */
    void count(Scratch scratch, int view, int group, int parents, long[] histogram) {
        int[] packedBins = bins[view][group];
        int[] counted = scratch.counted;
        long[] values = scratch.packed;
        int mask = histogram.length - 1;
        for (int i = 0, count = scratch.count; i < count; i++) {
            int row = counted[i] >>> ROW_SHIFT;
            int start = (counted[i] & (parents - 1)) << LEAF_SHIFT;
            int four = packedBins[row];
            long value = values[row];
            histogram[(start + (four & 0xff)) & mask] += value;
            histogram[(start + BINS + ((four >>> 8) & 0xff)) & mask] += value;
            histogram[(start + 2 * BINS + ((four >>> 16) & 0xff)) & mask] += value;
            histogram[(start + 3 * BINS + (four >>> 24)) & mask] += value;
        }
    }

    double[] leafSums(Scratch scratch, int leaves) {
        double[] totals = new double[2 * leaves * outputs];
        for (int output = 0; output < outputs; output++) {
            for (int row = 0, from = output; row < size; row++, from += outputs) {
                int at = 2 * ((scratch.states[row] & LEAF_MASK) * outputs + output);
                totals[at] += scratch.slopes[from];
                totals[at + 1] += scratch.curvatures[from];
            }
        }
        return totals;
    }

    double loss(int[] bounds) {
        double total = 0;
        for (int i = 0; i < bounds.length; i += 2) {
            for (int row = bounds[i]; row < bounds[i + 1]; row++) {
                total += targets.weights()[row] * loss.loss(sums, targets.targets(), row * outputs);
            }
        }
        return total;
    }

    void copySums(int row, double[] into, int place) {
        System.arraycopy(sums, (row - firstRow) * outputs, into, place * outputs, outputs);
    }
}
