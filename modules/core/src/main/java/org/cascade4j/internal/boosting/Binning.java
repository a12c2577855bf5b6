package org.cascade4j.internal.boosting;

import static org.cascade4j.spi.engine.BinnedRows.BINS;
import static org.cascade4j.spi.engine.BinnedRows.BLOCK_ROWS;
import static org.cascade4j.spi.engine.BinnedRows.GROUP;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.data.StretchReader;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.util.Quantiles;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.TreePass;

/**
 * The thresholds that trees may test, which cut the features into bins. A tree works on one {@link View}. The views join the finer
 * bins at different places, so the trees together can use every threshold at the cost of a few.
 */
public final class Binning implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int VIEWS = 4;
    private static final int SAMPLE_ROWS = 50_000;

    /** A table of more cells than this has one view. */
    private static final int MAX_CELLS_FOR_VIEWS = 20_000_000;

    /**
     * A feature in a view.
     *
     * @param feature its place among the binned features
     * @param coarse the view's bin of each of its finer bins
     * @param sharesAbove the share of the rows above each threshold
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Slot(int feature, Direction direction, double[] thresholds, int[] coarse, double[] sharesAbove)
            implements Serializable {}

    /** The last group may lack some slots. */
    record View(List<Slot> slots) implements Serializable {
        /** The number of a slot's thresholds; 0 past the last. */
        int width(int slot) {
            return slot < slots.size() ? slots.get(slot).thresholds().length : 0;
        }

        Direction direction(int slot) {
            return slots.get(slot).direction();
        }
    }

    /** A feature's thresholds, and the sampled rows in each of the bins between them. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Cuts(int input, Direction direction, double[] edges, int[] counts) implements Serializable {}

    private final List<Cuts> features;
    private final List<View> views = new ArrayList<>();

    /** Features that trees may follow either way. */
    public Binning(Rows rows, long tableRows, IntUnaryOperator maxBins) {
        this(rows, tableRows, maxBins, feature -> Direction.FREE);
    }

    /**
     * Takes the features that are not constant.
     *
     * @param rows those of a table of {@code tableRows}, or a sample of them
     * @param maxBins of each feature, which is 1 to leave it out
     * @param directions in which every tree must follow each feature. Only trees of one output can have a constraint
     */
    public Binning(Rows rows, long tableRows, IntUnaryOperator maxBins, IntFunction<Direction> directions) {
        double[][] sample = SelectedRows.sample(rows, SAMPLE_ROWS).inputColumns();
        int viewCount = tableRows * rows.inputs() > MAX_CELLS_FOR_VIEWS ? 1 : VIEWS;
        features = Parallel.map(
                        sample.length,
                        input -> cuts(
                                input,
                                directions.apply(input),
                                sample[input],
                                Math.min(maxBins.applyAsInt(input), viewCount * (BINS - 1))))
                .stream()
                .filter(cuts -> cuts.edges().length > 0)
                .toList();
        SplittableRandom random = new SplittableRandom(0);
        for (int view = 0; view < viewCount; view++) {
            int number = view;
            views.add(new View(Arrays.stream(Vectors.permutation(features.size(), random))
                    .mapToObj(feature -> slot(feature, number))
                    .toList()));
        }
    }

    private static Cuts cuts(int input, Direction direction, double[] values, int bins) {
        double[] edges = bins > 1 ? Quantiles.edges(values, bins) : new double[0];
        int[] found = new int[values.length];
        Vectors.countBelow(edges, values, found);
        int[] counts = new int[edges.length + 1];
        for (int bin : found) {
            counts[bin]++;
        }
        return new Cuts(input, direction, edges, counts);
    }

    private Slot slot(int feature, int view) {
        Cuts cuts = features.get(feature);
        int step = (cuts.edges().length - 1) / (BINS - 1) + 1;
        int skipped = view % step;
        int kept = (cuts.edges().length - skipped + step - 1) / step;
        Slot slot =
                new Slot(feature, cuts.direction(), new double[kept], new int[cuts.counts().length], new double[kept]);
        double total = Arrays.stream(cuts.counts()).sum();
        double above = total;
        for (int bin = 0, next = 0; bin < cuts.counts().length; bin++) {
            slot.coarse()[bin] = next;
            above -= cuts.counts()[bin];
            if (next < kept && bin == skipped + next * step) {
                slot.thresholds()[next] = cuts.edges()[bin];
                slot.sharesAbove()[next++] = above / total;
            }
        }
        return slot;
    }

    /** The blocks of {@link BinnedRows}. */
    public List<int[][][]> bin(Rows rows) {
        List<int[][][]> blocks = new ArrayList<>();
        StretchReader.forEach(rows, BLOCK_ROWS, (first, stretch) -> blocks.addAll(binStretch(stretch)));
        return blocks;
    }

    private List<int[][][]> binStretch(Rows rows) {
        return Parallel.map((rows.size() + BLOCK_ROWS - 1) / BLOCK_ROWS, block -> {
            int start = block * BLOCK_ROWS;
            int[][][] bins = new int[views.size()][groups()][Math.min(BLOCK_ROWS, rows.size() - start)];
            rows.forEachChunk(
                    start,
                    start + Math.min(BLOCK_ROWS, rows.size() - start),
                    (first, chunk) -> bin(chunk, bins, first - start));
            return bins;
        });
    }

    private void bin(Chunk chunk, int[][][] bins, int offset) {
        int[][] fine = new int[features.size()][chunk.size()];
        for (int feature = 0; feature < fine.length; feature++) {
            Cuts cuts = features.get(feature);
            Vectors.countBelow(cuts.edges(), chunk.inputColumns()[cuts.input()], fine[feature]);
        }
        for (int view = 0; view < bins.length; view++) {
            List<Slot> slots = views.get(view).slots();
            for (int index = 0; index < slots.size(); index++) {
                Slot slot = slots.get(index);
                pack(
                        fine[slot.feature()],
                        slot.coarse(),
                        Byte.SIZE * (index % GROUP),
                        bins[view][index / GROUP],
                        offset);
            }
        }
    }

    private static void pack(int[] fine, int[] coarse, int shift, int[] packed, int offset) {
        for (int row = 0; row < fine.length; row++) {
            packed[offset + row] |= coarse[fine[row]] << shift;
        }
    }

    /** The number of features that can be tested. */
    public int count() {
        return features.size();
    }

    int groups() {
        return (features.size() + GROUP - 1) / GROUP;
    }

    List<View> views() {
        return views;
    }

    /** The same tree on the features themselves. */
    ObliviousTree unbinned(TreePass.Tree tree) {
        int[] inputs = new int[tree.tests().size()];
        double[] thresholds = new double[inputs.length];
        for (int level = 0; level < inputs.length; level++) {
            TreePass.Split test = tree.tests().get(level);
            Slot slot = views.get(tree.view()).slots().get(test.slot());
            inputs[level] = features.get(slot.feature()).input();
            thresholds[level] = slot.thresholds()[test.bin()];
        }
        return new ObliviousTree(inputs, thresholds, tree.weights());
    }
}
