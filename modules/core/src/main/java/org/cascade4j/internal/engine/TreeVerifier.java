package org.cascade4j.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;

/** Compares two implementations of {@link TreePass} on one small tree, over the first block of a run's rows. */
final class TreeVerifier {
    /** Of the largest value in a result. A row's derivatives are in float32. */
    private static final double TOLERANCE = 1e-4;

    /** What the sums of a histogram's slopes and of its curvatures are scaled to. */
    private static final double FULL_SCALE = 1 << 29;

    private static final int DEPTH = 3;

    private final BinnedRows rows;
    private final TreePass.Batch batch;

    TreeVerifier(BinnedRows all) {
        int size = Math.min(all.size(), BinnedRows.BLOCK_ROWS);
        rows = new BinnedRows(
                all.blocks().subList(0, 1),
                Arrays.copyOf(all.targets(), size * all.outputs()),
                Arrays.copyOf(all.weights(), size),
                // A run's own may be all alike, and so far out that float32 loses a rare class's curvature.
                IntStream.range(0, size * all.outputs()).mapToDouble(Math::cos).toArray(),
                all.objective());
        batch = new TreePass.Batch(new RowRange(0, size), 0, 0, 0.75, 1, 1);
    }

    /** Which of a GPU's results differs from the host's, if any does. */
    Optional<String> disagreement(Function<BinnedRows, TreePass> gpu, Function<BinnedRows, TreePass> host) {
        TreePass.Totals scale;
        try (TreePass pass = host.apply(rows)) {
            scale = pass.differentiate(batch);
        }
        Map<String, double[]> actual = results(gpu, scale);
        return results(host, scale).entrySet().stream()
                .filter(expected -> !agree(actual.getOrDefault(expected.getKey(), new double[0]), expected.getValue()))
                .map(expected -> "its " + expected.getKey() + " differ from the CPU's on " + rows.size() + " rows")
                .findFirst();
    }

    private Map<String, double[]> results(Function<BinnedRows, TreePass> opener, TreePass.Totals scale) {
        Map<String, double[]> results = new LinkedHashMap<>();
        try (TreePass pass = opener.apply(rows)) {
            TreePass.Totals totals = pass.differentiate(batch);
            results.put(
                    "derivatives",
                    new double[] {totals.slopes(), totals.squares(), totals.curvatures(), totals.errors()});
            List<TreePass.Split> tests = new ArrayList<>();
            while (tests.size() < DEPTH) {
                TreePass.Level level = new TreePass.Level(
                        new int[] {0}, unit(scale.slopes()), unit(scale.curvatures()), List.copyOf(tests), true);
                results.put("histograms of level " + (tests.size() + 1), unpackedHistogram(pass, level));
                tests.add(throughMiddleRow(tests.size()));
            }
            results.put("leaves' sums", pass.leafSums(tests));
            float[] weights = new float[rows.outputs() << DEPTH];
            for (int i = 0; i < weights.length; i++) {
                weights[i] = (float) Math.sin(i);
            }
            pass.add(new TreePass.Tree(0, tests, weights));
            results.put("rows' sums", pass.sums(batch.rows()));
            results.put("losses", new double[] {pass.loss(batch.rows())});
        }
        return results;
    }

    private static float unit(double total) {
        return (float) Math.min(FULL_SCALE / total, 1e18);
    }

    /** A test of one of the first group's slots, which some rows pass and some fail if the slot varies. */
    private TreePass.Split throughMiddleRow(int slot) {
        int[] bins = Arrays.stream(rows.blocks().get(0)[0][0])
                .map(group -> (group >>> (Byte.SIZE * slot)) & 0xff)
                .sorted()
                .toArray();
        return new TreePass.Split(slot, Math.max(0, Math.min(bins[bins.length / 2], bins[bins.length - 1] - 1)));
    }

    private static double[] unpackedHistogram(TreePass pass, TreePass.Level level) {
        long[] packed = new long[(BinnedRows.GROUP * BinnedRows.BINS) << DEPTH];
        pass.histograms(level, new long[][] {packed});
        return Arrays.stream(packed, 0, level.length())
                .mapToObj(cell -> new double[] {(double) (cell >> Integer.SIZE), (int) cell})
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private static boolean agree(double[] actual, double[] expected) {
        double bound = TOLERANCE * Arrays.stream(expected).map(Math::abs).max().orElse(0);
        return actual.length == expected.length
                && IntStream.range(0, expected.length).allMatch(i -> Math.abs(actual[i] - expected[i]) <= bound);
    }
}
