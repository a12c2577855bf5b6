package org.cascade4j.spi.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Chooses the tests of one oblivious tree, level by level, from histograms of the residual. A row's slope and curvature
 * are rounded to integers and packed into one long, so that a histogram takes one addition for each row and feature,
 * and a leaf's histogram is exactly its parent's less its sibling's. For one thread.
 */
final class TestSearch {
    /** No sum of rounded slopes or curvatures passes this. */
    private static final double MAX_SUM = 1 << 30;

    /** A row is above the test if its bin of the feature is above {@code bin}. */
    record Test(int feature, int bin) {}

    private final BinnedFeatures data;
    private final int depth;

    /** For each feature, [leaf, bin]. */
    private final long[][] histograms;

    private final float[] gains = new float[256];
    private final float[] leftSlopes = new float[256];
    private final float[] leftCurvatures = new float[256];

    /** The sampled rows, with their packed derivatives and their leaves. */
    private final int[] rows;

    private final long[] packed;
    private final int[] leaves;

    /** The same for those on the smaller side of the latest test. */
    private final int[] sideRows;

    private final long[] sidePacked;
    private final int[] sideLeaves;

    TestSearch(BinnedFeatures data, int maxRows, int depth) {
        this.data = data;
        this.depth = depth;
        histograms = new long[data.count()][];
        Arrays.setAll(histograms, feature -> new long[data.binCount(feature) << (depth - 1)]);
        rows = new int[maxRows + 1];
        packed = new long[maxRows + 1];
        leaves = new int[maxRows + 1];
        sideRows = new int[maxRows + 1];
        sidePacked = new long[maxRows + 1];
        sideLeaves = new int[maxRows + 1];
    }

    /** Where the caller lists the rows to search on. It has room for one more. */
    int[] rows() {
        return rows;
    }

    /**
     * Returns at most {@code depth} tests.
     *
     * @param slopes and curvatures are read at row·stride + offset
     * @param noise the deviation of what is added to each feature's best gain, in gains that chance alone gives
     */
    List<Test> search(
            int count,
            float[] slopes,
            float[] curvatures,
            int stride,
            int offset,
            int[] features,
            double ridge,
            double noise,
            SplittableRandom random) {
        double slopeSum = Double.MIN_NORMAL;
        double squareSum = 0;
        double curvatureSum = Double.MIN_NORMAL;
        for (int i = 0; i < count; i++) {
            float slope = slopes[rows[i] * stride + offset];
            slopeSum += Math.abs(slope);
            squareSum += slope * slope;
            curvatureSum += curvatures[rows[i] * stride + offset];
        }
        double slopeUnit = Math.min(MAX_SUM / slopeSum, 1e30);
        double curvatureUnit = Math.min(MAX_SUM / curvatureSum, 1e30);
        for (int i = 0; i < count; i++) {
            int at = rows[i] * stride + offset;
            packed[i] = ((long) (slopes[at] * slopeUnit) << 32) + (long) (curvatures[at] * curvatureUnit);
            leaves[i] = 0;
        }
        float scaledRidge = (float) Math.max(1, ridge * curvatureUnit);
        double chanceGain = squareSum * slopeUnit * slopeUnit / (curvatureSum * curvatureUnit);
        for (int feature : features) {
            Arrays.fill(histograms[feature], 0, data.binCount(feature), 0);
        }
        addAll(features, rows, packed, leaves, count);
        List<Test> tests = new ArrayList<>();
        for (int level = 0; level < depth; level++) {
            Test best = best(features, level, scaledRidge, noise * chanceGain, random);
            if (tests.contains(best)) {
                break;
            }
            tests.add(best);
            if (level < depth - 1) {
                split(best, level, features, count);
            }
        }
        return tests;
    }

    private Test best(int[] features, int level, float ridge, double noise, SplittableRandom random) {
        double bestGain = Double.NEGATIVE_INFINITY;
        int bestFeature = features[0];
        int bestBin = 0;
        for (int feature : features) {
            int bins = data.binCount(feature);
            Arrays.fill(gains, 0, bins, 0);
            for (int leaf = 0; leaf < 1 << level; leaf++) {
                addGains(histograms[feature], leaf * bins, bins, ridge);
            }
            int bin = 0;
            for (int other = 1; other < bins - 1; other++) {
                bin = gains[other] > gains[bin] ? other : bin;
            }
            double gain = gains[bin] + noise * (random.nextDouble() - 0.5) * Math.sqrt(12);
            if (gain > bestGain) {
                bestGain = gain;
                bestFeature = feature;
                bestBin = bin;
            }
        }
        return new Test(bestFeature, bestBin);
    }

    /** Adds G²/(H + ridge) of one leaf's two sides, for every threshold. */
    private void addGains(long[] histogram, int start, int bins, float ridge) {
        long sum = 0;
        for (int bin = 0; bin < bins; bin++) {
            sum += histogram[start + bin];
            leftSlopes[bin] = (int) (sum >> 32);
            leftCurvatures[bin] = (int) sum;
        }
        if (sum == 0) {
            return;
        }
        float slope = (int) (sum >> 32);
        float curvature = (int) sum;
        for (int bin = 0; bin < bins; bin++) {
            float left = leftSlopes[bin];
            float right = slope - left;
            gains[bin] += left * left / (leftCurvatures[bin] + ridge)
                    + right * right / (curvature - leftCurvatures[bin] + ridge);
        }
    }

    /** Only the smaller side's rows are added up. The new leaves' histograms follow the old ones. */
    private void split(Test test, int level, int[] features, int count) {
        byte[] bins = data.bins(test.feature());
        int above = 0;
        for (int i = 0; i < count; i++) {
            int bit = (test.bin() - (bins[rows[i]] & 0xff)) >>> 31;
            leaves[i] |= bit << level;
            above += bit;
        }
        int smaller = 2 * above <= count ? 1 : 0;
        int side = 0;
        for (int i = 0; i < count; i++) {
            sideRows[side] = rows[i];
            sidePacked[side] = packed[i];
            sideLeaves[side] = leaves[i] | 1 << level;
            side += (leaves[i] >> level) ^ smaller ^ 1;
        }
        for (int feature : features) {
            int length = data.binCount(feature) << level;
            Arrays.fill(histograms[feature], length, 2 * length, 0);
        }
        addAll(features, sideRows, sidePacked, sideLeaves, side);
        for (int feature : features) {
            subtract(histograms[feature], data.binCount(feature) << level, smaller == 1);
        }
    }

    private static void subtract(long[] histogram, int length, boolean countedAbove) {
        for (int i = 0; i < length; i++) {
            long counted = histogram[length + i];
            long rest = histogram[i] - counted;
            histogram[i] = countedAbove ? rest : counted;
            histogram[length + i] = countedAbove ? counted : rest;
        }
    }

    private void addAll(int[] features, int[] someRows, long[] values, int[] someLeaves, int count) {
        int next = 0;
        for (; next + 1 < features.length; next += 2) {
            addTwo(features[next], features[next + 1], someRows, values, someLeaves, count);
        }
        if (next < features.length) {
            long[] histogram = histograms[features[next]];
            byte[] bins = data.bins(features[next]);
            int width = data.binCount(features[next]);
            for (int i = 0; i < count; i++) {
                histogram[someLeaves[i] * width + (bins[someRows[i]] & 0xff)] += values[i];
            }
        }
    }

    /** Two at a time share the loads, and one's additions need not wait for the other's. */
    private void addTwo(int first, int second, int[] someRows, long[] values, int[] someLeaves, int count) {
        long[] firstHistogram = histograms[first];
        long[] secondHistogram = histograms[second];
        byte[] firstBins = data.bins(first);
        byte[] secondBins = data.bins(second);
        int firstWidth = data.binCount(first);
        int secondWidth = data.binCount(second);
        for (int i = 0; i < count; i++) {
            int row = someRows[i];
            firstHistogram[someLeaves[i] * firstWidth + (firstBins[row] & 0xff)] += values[i];
            secondHistogram[someLeaves[i] * secondWidth + (secondBins[row] & 0xff)] += values[i];
        }
    }
}
