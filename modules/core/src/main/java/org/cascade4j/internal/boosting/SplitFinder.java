package org.cascade4j.internal.boosting;

import static org.cascade4j.spi.engine.BinnedRows.BINS;
import static org.cascade4j.spi.engine.BinnedRows.GROUP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.spi.engine.TreePass;

/** Chooses the tests of one oblivious tree, level by level, from a {@link TreePass}'s histograms. For one thread at a time. */
final class SplitFinder {
    /** No sum of rounded slopes or curvatures passes this. */
    private static final double MAX_SUM = 1 << 30;

    private static final int LEAF_LENGTH = GROUP * BINS;

    /** The last levels have most of the leaves. Each of so many searches only the better half of the groups before it, and at least two. */
    private static final int NARROWED_LEVELS = 3;

    static final int MIN_GROUPS = 2;

    /** A tree's first levels search every group, however shallow it is. */
    private static final int FULL_LEVELS = 3;

    private final TreePass pass;
    private final WorkerPool pool;
    private final int depth;
    private final double gainNoise;
    private final SplittableRandom random;
    private final long[][] counted;
    private final List<GroupSearch> searches = new ArrayList<>();

    SplitFinder(TreePass pass, WorkerPool pool, int groups, int depth, double gainNoise, SplittableRandom random) {
        this.gainNoise = gainNoise;
        this.pass = pass;
        this.pool = pool;
        this.depth = depth;
        this.random = random;
        counted = new long[groups][LEAF_LENGTH << Math.max(0, depth - 2)];
        IntStream.range(0, groups).forEach(group -> searches.add(new GroupSearch(depth)));
    }

    /** Returns at most {@code depth} tests on these groups of features, for the batch that has these totals. */
    List<TreePass.Split> search(Binning.View view, int[] offered, TreePass.Totals totals, double curvatureRidge) {
        double curvatures = totals.curvatures() + Double.MIN_NORMAL;
        float slopeUnit = (float) Math.min(MAX_SUM / (totals.slopes() + Double.MIN_NORMAL), 1e18);
        float curvatureUnit = (float) Math.min(MAX_SUM / curvatures, 1e18);
        float ridge = (float) Math.max(1, curvatureRidge * curvatureUnit);
        double chanceGain = totals.squares() * slopeUnit * slopeUnit / (curvatures * curvatureUnit);
        List<TreePass.Split> tests = new ArrayList<>();
        boolean passing = false;
        int[] searched = offered;
        while (tests.size() < depth) {
            int[] groups = searched;
            TreePass.Level level = new TreePass.Level(groups, slopeUnit, curvatureUnit, List.copyOf(tests), passing);
            pass.histograms(level, counted);
            pool.run(groups.length, (thread, i) -> searches.get(i).search(level, counted[i], view, groups[i], ridge));
            TreePass.Split best = best(view, groups, chanceGain);
            if (tests.contains(best)) {
                break;
            }
            tests.add(best);
            // Only the smaller side's rows are added up.
            passing = view.slots().get(best.slot()).sharesAbove()[best.bin()] <= 0.5;
            searched = tests.size() >= FULL_LEVELS && depth - tests.size() <= NARROWED_LEVELS
                    ? betterHalf(groups)
                    : groups;
        }
        return tests;
    }

    /** Their searches move with them, since a level's histograms come from those of the level before. */
    private int[] betterHalf(int[] groups) {
        List<GroupSearch> ranked = searches.subList(0, groups.length);
        ranked.sort((one, other) -> Float.compare(other.topGain, one.topGain));
        int[] better = new int[Math.min(groups.length, Math.max(MIN_GROUPS, (groups.length + 1) / 2))];
        for (int i = 0; i < better.length; i++) {
            better[i] = ranked.get(i).group;
        }
        return better;
    }

    private TreePass.Split best(Binning.View view, int[] groups, double chanceGain) {
        double bestGain = Double.NEGATIVE_INFINITY;
        TreePass.Split best = new TreePass.Split(groups[0] * GROUP, 0);
        for (int i = 0; i < groups.length; i++) {
            GroupSearch own = searches.get(i);
            for (int k = 0; k < GROUP && view.width(groups[i] * GROUP + k) > 0; k++) {
                double gain = own.bestGains[k] + gainNoise * chanceGain * (random.nextDouble() - 0.5) * Math.sqrt(12);
                if (gain > bestGain) {
                    bestGain = gain;
                    best = new TreePass.Split(groups[i] * GROUP + k, own.bestBins[k]);
                }
            }
        }
        return best;
    }

    /** One group's histograms, each summed from its first bin on, and the best threshold of each of its slots. */
    private static final class GroupSearch {
        /** [leaf, the slots' thresholds end to end]: the packed sum of the rows that are not above the threshold. */
        private final long[][] below;

        private final long[] totals;
        private final int[] widths = new int[GROUP];
        private final float[] gains = new float[LEAF_LENGTH];
        private final float[] leftSlopes = new float[LEAF_LENGTH];
        private final float[] leftCurvatures = new float[LEAF_LENGTH];
        private final float[] bestGains = new float[GROUP];
        private final int[] bestBins = new int[GROUP];
        private float topGain;
        private int length;

        /** The one that was searched last. */
        private int group;

        GroupSearch(int depth) {
            below = new long[1 << (depth - 1)][LEAF_LENGTH];
            totals = new long[below.length];
        }

        void search(TreePass.Level level, long[] counted, Binning.View view, int group, float ridge) {
            this.group = group;
            length = 0;
            for (int k = 0; k < GROUP; k++) {
                widths[k] = view.width(group * GROUP + k);
                length += widths[k];
            }
            Arrays.fill(gains, 0);
            if (level.tests().isEmpty()) {
                accumulate(counted, 0, 0);
            } else {
                splitAll(level, counted);
            }
            addAllGains(1 << level.tests().size(), view, ridge);
            findBest();
        }

        private void splitAll(TreePass.Level level, long[] counted) {
            int parents = level.parents();
            for (int parent = 0; parent < parents; parent++) {
                split(counted, parent, parent + parents, level.passing());
            }
        }

        private void addAllGains(int leaves, Binning.View view, float ridge) {
            boolean constrained = false;
            for (int k = 0; k < GROUP && widths[k] > 0; k++) {
                constrained |= view.direction(group * GROUP + k).isConstrained();
            }
            for (int leaf = 0; leaf < leaves; leaf++) {
                if (totals[leaf] != 0) {
                    addGains(below[leaf], totals[leaf], ridge);
                    if (constrained) {
                        removeForbiddenGains(view, totals[leaf], ridge);
                    }
                }
            }
        }

        private void findBest() {
            topGain = 0;
            for (int k = 0, at = 0; k < GROUP; at += widths[k++]) {
                int top = at;
                for (int other = at + 1; other < at + widths[k]; other++) {
                    top = gains[other] > gains[top] ? other : top;
                }
                bestGains[k] = gains[top];
                bestBins[k] = top - at;
                topGain = Math.max(topGain, gains[top]);
            }
        }

        /** The counted side goes to the new leaf, and the rest stays in its parent's place. They swap if the former failed. */
        private void split(long[] counted, int parent, int child, boolean passing) {
            if (totals[parent] == 0) {
                totals[child] = 0;
                return;
            }
            accumulate(counted, parent * LEAF_LENGTH, child);
            subtract(below[child], below[parent], length);
            totals[parent] -= totals[child];
            if (!passing) {
                long[] sums = below[parent];
                below[parent] = below[child];
                below[child] = sums;
                long total = totals[parent];
                totals[parent] = totals[child];
                totals[child] = total;
            }
        }

        private void accumulate(long[] counted, int start, int leaf) {
            long[] sums = below[leaf];
            for (int k = 0, at = 0; k < GROUP && widths[k] > 0; at += widths[k++]) {
                int base = start + k * BINS;
                long sum = 0;
                for (int bin = 0; bin < widths[k]; bin++) {
                    sum += counted[base + bin];
                    sums[at + bin] = sum;
                }
                totals[leaf] = sum + counted[base + widths[k]];
            }
        }

        private static void subtract(long[] values, long[] from, int count) {
            for (int i = 0; i < count; i++) {
                from[i] -= values[i];
            }
        }

        /** Where the two sides of the leaf just added would step against their feature's direction, they gain only what one leaf does. */
        private void removeForbiddenGains(Binning.View view, long total, float ridge) {
            float slope = (int) (total >> Integer.SIZE);
            float curvature = (int) total;
            for (int k = 0, at = 0; k < GROUP && widths[k] > 0; at += widths[k++]) {
                Direction direction = view.direction(group * GROUP + k);
                for (int i = at; direction.isConstrained() && i < at + widths[k]; i++) {
                    float left = leftSlopes[i] / (leftCurvatures[i] + ridge);
                    float right = (slope - leftSlopes[i]) / (curvature - leftCurvatures[i] + ridge);
                    if (!direction.allows(left - right)) {
                        gains[i] += slope * slope / (curvature + ridge)
                                - left * leftSlopes[i]
                                - right * (slope - leftSlopes[i]);
                    }
                }
            }
        }

        /** Adds G²/(H + ridge) of one leaf's two sides, for every threshold. */
        private void addGains(long[] sums, long total, float ridge) {
            for (int i = 0; i < length; i++) {
                leftSlopes[i] = (int) (sums[i] >> Integer.SIZE);
                leftCurvatures[i] = (int) sums[i];
            }
            addGains(gains, leftSlopes, leftCurvatures, length, (int) (total >> Integer.SIZE), (int) total, ridge);
        }

        private static void addGains(
                float[] gains,
                float[] slopes,
                float[] curvatures,
                int count,
                float slope,
                float curvature,
                float ridge) {
            for (int i = 0; i < count; i++) {
                float left = slopes[i];
                float right = slope - left;
                gains[i] += left * left / (curvatures[i] + ridge) + right * right / (curvature - curvatures[i] + ridge);
            }
        }
    }
}
