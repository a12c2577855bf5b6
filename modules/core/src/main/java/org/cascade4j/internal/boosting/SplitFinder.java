package org.cascade4j.internal.boosting;

import static org.cascade4j.internal.boosting.BinnedFeatures.BINS;
import static org.cascade4j.internal.boosting.BinnedFeatures.BIN_BITS;
import static org.cascade4j.internal.boosting.BinnedFeatures.GROUP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Chooses the tests of one oblivious tree, level by level, from histograms of the residual. A row's slope and curvature
 * are rounded to integers and packed into one long, so that a histogram takes one addition for each row and feature,
 * and a leaf's histogram is exactly its parent's less its sibling's. For one thread.
 */
final class SplitFinder {
    /** No sum of rounded slopes or curvatures passes this. */
    private static final double MAX_SUM = 1 << 30;

    private static final int LEAF_BITS = BIN_BITS + 2;

    /** The deviation of what is added to each feature's best gain, in gains that chance alone gives. */
    private static final double GAIN_NOISE = 1;

    /** A row passes the test if its bin in the slot is above {@code bin}. */
    record Split(int slot, int bin) {}

    private final int depth;
    private final SplittableRandom random;

    /** For each group that is searched, [leaf, slot, bin]. */
    private final long[][] histograms;

    private final float[] gains = new float[GROUP * BINS];
    private final float[] leftSlopes = new float[gains.length];
    private final float[] leftCurvatures = new float[gains.length];

    /** Every row's leaf. */
    private final int[] leaves;

    /** The sampled rows, with their packed derivatives. */
    private final int[] rows;

    private final long[] packed;

    /** The same for those on the smaller side of the latest test, with where their leaves' histograms start. */
    private final int[] sideRows;

    private final long[] sidePacked;
    private final int[] sideStarts;
    private int count;
    private float ridge;
    private double chanceGain;

    SplitFinder(int allRows, int groups, int depth, SplittableRandom random) {
        this.depth = depth;
        this.random = random;
        histograms = new long[groups][1 << (LEAF_BITS + depth - 1)];
        leaves = new int[allRows];
        rows = new int[allRows + 1];
        packed = new long[rows.length];
        sideRows = new int[rows.length];
        sidePacked = new long[rows.length];
        sideStarts = new int[rows.length];
    }

    /** Every row's leaf under the tests last chosen. */
    int[] leaves() {
        return leaves;
    }

    void clearSample() {
        count = 0;
    }

    /** Adds a random share of the rows [from, to) to those that are searched on. */
    void sample(int from, int to, double share) {
        int limit = (int) (share * 256);
        int listed = count;
        for (int start = from; start < to; start += Long.BYTES) {
            long bits = random.nextLong();
            for (int row = start; row < Math.min(start + Long.BYTES, to); row++, bits >>>= Byte.SIZE) {
                rows[listed] = row;
                listed += ((int) (bits & 0xff) - limit) >>> 31;
            }
        }
        count = listed;
    }

    /** Takes the sampled rows' derivatives, which are at row·stride + offset. */
    void load(float[] slopes, float[] curvatures, int stride, int offset, double curvatureRidge) {
        double slopeSum = Double.MIN_NORMAL;
        double squareSum = 0;
        double curvatureSum = Double.MIN_NORMAL;
        for (int i = 0; i < count; i++) {
            float slope = slopes[rows[i] * stride + offset];
            slopeSum += Math.abs(slope);
            squareSum += slope * slope;
            curvatureSum += curvatures[rows[i] * stride + offset];
        }
        float slopeUnit = (float) Math.min(MAX_SUM / slopeSum, 1e18);
        float curvatureUnit = (float) Math.min(MAX_SUM / curvatureSum, 1e18);
        for (int i = 0; i < count; i++) {
            int at = rows[i] * stride + offset;
            packed[i] =
                    ((long) (int) (slopes[at] * slopeUnit) << Integer.SIZE) + (int) (curvatures[at] * curvatureUnit);
        }
        ridge = (float) Math.max(1, curvatureRidge * curvatureUnit);
        chanceGain = squareSum * slopeUnit * slopeUnit / (curvatureSum * curvatureUnit);
    }

    /** Returns at most {@code depth} tests on these groups of features. */
    List<Split> search(BinnedFeatures.View view, int[] groups) {
        Arrays.fill(leaves, 0);
        Arrays.fill(sideStarts, 0, count, 0);
        for (int i = 0; i < groups.length; i++) {
            Arrays.fill(histograms[i], 0, 1 << LEAF_BITS, 0);
            add(histograms[i], view.bins()[groups[i]], rows, packed, sideStarts, count);
        }
        List<Split> tests = new ArrayList<>();
        for (int level = 0; level < depth; level++) {
            Split best = best(view, groups, level);
            if (tests.contains(best)) {
                break;
            }
            tests.add(best);
            int passed =
                    markPassing(view.bins()[best.slot() / GROUP], Byte.SIZE * (best.slot() % GROUP), best.bin(), level);
            if (level < depth - 1) {
                split(view, groups, level, 2 * passed <= leaves.length);
            }
        }
        return tests;
    }

    private Split best(BinnedFeatures.View view, int[] groups, int level) {
        double bestGain = Double.NEGATIVE_INFINITY;
        Split best = new Split(groups[0] * GROUP, 0);
        int[] widths = new int[GROUP];
        for (int i = 0; i < groups.length; i++) {
            int first = groups[i] * GROUP;
            Arrays.setAll(widths, k -> view.thresholds()[first + k].length);
            Arrays.fill(gains, 0);
            for (int leaf = 0; leaf < 1 << level; leaf++) {
                addGains(histograms[i], leaf << LEAF_BITS, widths);
            }
            for (int k = 0, at = 0; k < GROUP && widths[k] > 0; at += widths[k++]) {
                int top = at;
                for (int other = at + 1; other < at + widths[k]; other++) {
                    top = gains[other] > gains[top] ? other : top;
                }
                double gain = gains[top] + GAIN_NOISE * chanceGain * (random.nextDouble() - 0.5) * Math.sqrt(12);
                if (gain > bestGain) {
                    bestGain = gain;
                    best = new Split(first + k, top - at);
                }
            }
        }
        return best;
    }

    /** Adds G²/(H + ridge) of one leaf's two sides, for every threshold of a group, which lie end to end. */
    private void addGains(long[] histogram, int start, int[] widths) {
        int at = 0;
        long total = 0;
        for (int k = 0; k < GROUP && widths[k] > 0; k++) {
            int base = start + k * BINS;
            long sum = 0;
            for (int bin = 0; bin < widths[k]; bin++) {
                sum += histogram[base + bin];
                leftSlopes[at + bin] = (int) (sum >> Integer.SIZE);
                leftCurvatures[at + bin] = (int) sum;
            }
            at += widths[k];
            total = sum + histogram[base + widths[k]];
            if (total == 0) {
                return;
            }
        }
        float slope = (int) (total >> Integer.SIZE);
        float curvature = (int) total;
        float penalty = ridge;
        for (int i = 0; i < at; i++) {
            float left = leftSlopes[i];
            float right = slope - left;
            gains[i] += left * left / (leftCurvatures[i] + penalty)
                    + right * right / (curvature - leftCurvatures[i] + penalty);
        }
    }

    /** Sets a bit in the leaf of every row that passes, and returns how many do. */
    private int markPassing(int[] bins, int shift, int bin, int level) {
        int[] all = leaves;
        for (int row = 0; row < all.length; row++) {
            all[row] |= ((bin - ((bins[row] >>> shift) & (BINS - 1))) >>> 31) << level;
        }
        int passed = 0;
        for (int leaf : all) {
            passed += leaf >>> level;
        }
        return passed;
    }

    /** Only the smaller side's rows are added up. The new leaves' histograms follow the old ones. */
    private void split(BinnedFeatures.View view, int[] groups, int level, boolean passingIsSmaller) {
        int flip = passingIsSmaller ? 0 : 1;
        int side = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int leaf = leaves[row];
            sideRows[side] = row;
            sidePacked[side] = packed[i];
            sideStarts[side] = (leaf | 1 << level) << LEAF_BITS;
            side += (leaf >>> level) ^ flip;
        }
        int length = 1 << (LEAF_BITS + level);
        for (int i = 0; i < groups.length; i++) {
            long[] histogram = histograms[i];
            Arrays.fill(histogram, length, 2 * length, 0);
            add(histogram, view.bins()[groups[i]], sideRows, sidePacked, sideStarts, side);
            for (int start = 0; start < length; start += BINS) {
                int bins = view.thresholds()[groups[i] * GROUP + (start >> BIN_BITS) % GROUP].length + 1;
                subtract(histogram, start, start + bins, length, passingIsSmaller);
            }
        }
    }

    private static void subtract(long[] histogram, int from, int to, int length, boolean countedPassing) {
        for (int i = from; i < to; i++) {
            long counted = histogram[length + i];
            long rest = histogram[i] - counted;
            histogram[i] = countedPassing ? rest : counted;
            histogram[length + i] = countedPassing ? counted : rest;
        }
    }

    /** The mask changes no index, but it spares the JIT compiler's bounds checks. */
    private static void add(long[] histogram, int[] bins, int[] someRows, long[] values, int[] starts, int size) {
        int mask = histogram.length - 1;
        for (int i = 0; i < size; i++) {
            int four = bins[someRows[i]];
            int start = starts[i];
            long value = values[i];
            histogram[(start + (four & 0xff)) & mask] += value;
            histogram[(start + BINS + ((four >>> 8) & 0xff)) & mask] += value;
            histogram[(start + 2 * BINS + ((four >>> 16) & 0xff)) & mask] += value;
            histogram[(start + 3 * BINS + (four >>> 24)) & mask] += value;
        }
    }
}
