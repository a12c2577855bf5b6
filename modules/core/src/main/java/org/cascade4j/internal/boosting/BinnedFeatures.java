package org.cascade4j.internal.boosting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.util.Quantiles;
import org.cascade4j.internal.util.Vectors;

/**
 * The features of some rows, cut into bins at the thresholds that a rule may test. A tree works on one {@link View},
 * which has at most 64 bins a feature and packs four features into an int. The views join the finer bins at different
 * places, so the trees together can use every threshold at the cost of a few.
 */
public final class BinnedFeatures {
    static final int GROUP = 4;
    static final int BIN_BITS = 6;
    static final int BINS = 1 << BIN_BITS;

    private static final int VIEWS = 4;
    private static final int SAMPLE_ROWS = 50_000;

    /** A table of more cells than this has one view. */
    private static final int MAX_CELLS_FOR_VIEWS = 20_000_000;

    private final List<View> views = new ArrayList<>();
    private final int count;

    /**
     * Features in slots, four to a group. Slots past the last feature have no thresholds.
     *
     * @param bins [group, row]: byte k is the bin of the group's slot k, which is the number of thresholds below the value
     */
    @SuppressWarnings("ArrayRecordComponent") // Read for every row.
    record View(int[] features, double[][] thresholds, int[][] bins) {}

    /** Takes the features that pass the test and are not constant, with at most {@code maxBins} bins each. */
    public BinnedFeatures(Rows rows, IntPredicate wanted, int maxBins) {
        this(rows, feature -> wanted.test(feature) ? maxBins : 1);
    }

    /** The function gives the most bins of each feature, which is 1 to leave it out. */
    public BinnedFeatures(Rows rows, IntUnaryOperator maxBins) {
        double[][] sample = SelectedRows.sample(rows, SAMPLE_ROWS).inputColumns();
        int viewCount = (long) rows.size() * rows.inputs() > MAX_CELLS_FOR_VIEWS ? 1 : VIEWS;
        double[][] edges = new double[sample.length][];
        Arrays.setAll(
                edges,
                feature -> maxBins.applyAsInt(feature) > 1
                        ? Quantiles.edges(
                                sample[feature], Math.min(maxBins.applyAsInt(feature), viewCount * (BINS - 1)))
                        : new double[0]);
        int[] features = IntStream.range(0, edges.length)
                .filter(feature -> edges[feature].length > 0)
                .toArray();
        count = features.length;
        byte[][] fine = fineBins(rows, sample, features, edges);
        SplittableRandom random = new SplittableRandom(0);
        for (int view = 0; view < viewCount; view++) {
            views.add(view(view, Vectors.permutation(count, random), features, edges, fine));
        }
    }

    private static byte[][] fineBins(Rows rows, double[][] sample, int[] features, double[][] edges) {
        byte[][] bins = new byte[features.length][rows.size()];
        boolean sampled = rows.size() > SAMPLE_ROWS;
        double[] values = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        for (int row = 0; row < rows.size(); row++) {
            if (sampled) {
                rows.read(row, values, targets);
            }
            for (int i = 0; i < features.length; i++) {
                bins[i][row] = (byte) Vectors.countBelow(
                        edges[features[i]], sampled ? values[features[i]] : sample[features[i]][row]);
            }
        }
        return bins;
    }

    private static View view(int number, int[] order, int[] features, double[][] edges, byte[][] fine) {
        int groups = (order.length + GROUP - 1) / GROUP;
        View view = new View(new int[groups * GROUP], new double[groups * GROUP][0], new int[groups][]);
        for (int slot = 0; slot < order.length; slot++) {
            double[] all = edges[features[order[slot]]];
            int step = (all.length - 1) / (BINS - 1) + 1;
            int skipped = number % step;
            view.features()[slot] = features[order[slot]];
            view.thresholds()[slot] = IntStream.iterate(skipped, i -> i < all.length, i -> i + step)
                    .mapToDouble(i -> all[i])
                    .toArray();
            int[] coarse = IntStream.rangeClosed(0, all.length)
                    .map(bin -> (bin - skipped + step - 1) / step)
                    .toArray();
            byte[] own = fine[order[slot]];
            if (slot % GROUP == 0) {
                view.bins()[slot / GROUP] = new int[own.length];
            }
            int[] packed = view.bins()[slot / GROUP];
            int shift = Byte.SIZE * (slot % GROUP);
            for (int row = 0; row < packed.length; row++) {
                packed[row] |= coarse[own[row] & 0xff] << shift;
            }
        }
        return view;
    }

    /** The number of features that can be tested. */
    public int count() {
        return count;
    }

    int groups() {
        return views.get(0).bins().length;
    }

    View view(int tree) {
        return views.get(tree % views.size());
    }
}
