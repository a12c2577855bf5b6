package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cascade4j.internal.engine.NumericAssertions.assertClose;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.engine.TreePass.Batch;
import org.cascade4j.spi.engine.TreePass.Level;
import org.cascade4j.spi.engine.TreePass.Totals;
import org.cascade4j.spi.engine.TreePass.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every {@link TreePass} must do, against the definitions in {@link TreeSample}. A subclass opens the pass. */
public abstract class TreePassContract {
    private static final Objective SQUARED = new Objective(Output.LINEAR, 0);

    /** Two blocks and a part of a third, and no multiple of eight. */
    private static final int ROWS = 2 * BinnedRows.BLOCK_ROWS + 811;

    private static final int[] GROUPS = {2, 0};
    private static final int MAX_LENGTH = (BinnedRows.GROUP * BinnedRows.BINS) << (TreePass.MAX_DEPTH - 2);

    /** The pool is for its work on the host. */
    protected abstract TreePass open(BinnedRows rows, WorkerPool pool);

    /** The units are no whole numbers, so that the derivatives are rounded. */
    private static Level level(Tree tree, int depth) {
        return new Level(GROUPS, 1000.3f, 777.7f, tree.tests().subList(0, depth), depth % 3 == 1);
    }

    private static long[][] histograms(TreePass pass, Level level) {
        long[][] histograms = new long[GROUPS.length][MAX_LENGTH];
        Arrays.stream(histograms).forEach(stale -> Arrays.fill(stale, 12345));
        pass.histograms(level, histograms);
        return histograms;
    }

    private static double[] numbers(Totals totals) {
        return new double[] {totals.slopes(), totals.squares(), totals.curvatures(), totals.errors()};
    }

    /**
     * Grows one tree on both, and compares every result.
     *
     * @param slack the units by which a row's rounded derivative may differ
     */
    private static void grow(TreePass pass, TreeSample sample, Batch batch, int depth, int slack) {
        double tolerance = slack == 0 ? 1e-13 : 1e-6;
        double[] totals = numbers(pass.differentiate(batch));
        double[] expectedTotals = numbers(sample.totals(batch));
        for (int i = 0; i < totals.length; i++) {
            assertClose(new double[] {totals[i]}, new double[] {expectedTotals[i]}, tolerance);
        }
        Tree tree = sample.tree(batch.view(), depth);
        for (int tests = 0; tests < depth; tests++) {
            Level level = level(tree, tests);
            long[][] actual = histograms(pass, level);
            for (int i = 0; i < GROUPS.length; i++) {
                assertThat(wrongCells(actual[i], sample.histogram(batch, level, GROUPS[i]), slack))
                        .as("the wrong cells of group %d after %d tests", GROUPS[i], tests)
                        .isEmpty();
            }
        }
        assertClose(pass.leafSums(tree.tests()), sample.leafSums(batch, tree.tests()), tolerance);
        pass.add(tree);
        sample.add(tree);
    }

    private static int[] wrongCells(long[] actual, TreeSample.Cell[] expected, long slack) {
        return IntStream.range(0, expected.length)
                .filter(at -> Math.max(
                                Math.abs((actual[at] >> Integer.SIZE) - expected[at].slopes()),
                                Math.abs((int) actual[at] - expected[at].curvatures()))
                        > slack * expected[at].rows())
                .toArray();
    }

    private static void assertSumsAndLoss(TreePass pass, TreeSample sample, RowRange range) {
        assertThat(pass.sums(range)).isEqualTo(sample.sums(range));
        assertClose(new double[] {pass.loss(range)}, new double[] {sample.loss(range)}, 1e-11);
    }

    static Stream<Arguments> objectives() {
        Stream<Objective> linear = Stream.of(
                        Loss.SQUARED,
                        Loss.ABSOLUTE,
                        Loss.huber(0.7),
                        Loss.quantile(0.8),
                        Loss.POISSON,
                        Loss.tweedie(1.3))
                .map(loss -> new Objective(Output.LINEAR, 0, loss));
        Stream<Objective> others =
                Stream.of(Output.SIGMOID, Output.LOGISTIC, Output.SOFTMAX).map(output -> new Objective(output, 0.1));
        return Stream.concat(linear, others)
                .flatMap(objective -> Stream.of(
                        Arguments.of(objective, objective.output() == Output.SOFTMAX ? 2 : 1),
                        Arguments.of(objective, 3)));
    }

    @ParameterizedTest
    @MethodSource("objectives")
    public void everyObjectiveFollowsItsDefinition(Objective objective, int outputs) {
        TreeSample sample = new TreeSample(300, outputs, objective);
        try (TreePass pass = open(sample.rows(), WorkerPool.CALLER)) {
            for (int tree = 0; tree < 2; tree++) {
                Batch batch = new Batch(new RowRange(13, 270), tree, (tree + 1) % outputs, 0.85, tree, 0.6);
                grow(pass, sample, batch, 2, 1);
            }
            assertSumsAndLoss(pass, sample, new RowRange(0, 300));
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 9003", "4095, 2", "4096, 4096", "4101, 1", "8500, 1200", "5003, 9003", "4500, 8900", "9003, 77"})
    public void aRangeMayStartAnywhereInTheRingAndItsHistogramsAreExact(int start, int count) {
        TreeSample sample = new TreeSample(ROWS, 1, SQUARED);
        RowRange range = new RowRange(start, count);
        try (WorkerPool pool = new WorkerPool(2);
                TreePass pass = open(sample.rows(), pool)) {
            grow(pass, sample, new Batch(range, 1, 0, 0.5, -7, 1), 2, 0);
            assertSumsAndLoss(pass, sample, range);
            assertSumsAndLoss(pass, sample, new RowRange(0, ROWS));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "1, 1", "700, 0", "700, 8"})
    void aTreeHasFromNoTestToTheMost(int rows, int depth) {
        TreeSample sample = new TreeSample(rows, 2, SQUARED);
        RowRange all = new RowRange(0, rows);
        try (TreePass pass = open(sample.rows(), WorkerPool.CALLER)) {
            grow(pass, sample, new Batch(all, 0, 1, 1, 5, 1), depth, 0);
            assertSumsAndLoss(pass, sample, all);
        }
    }

    @Test
    void eachBatchStartsFromTheTreesOfAllTheOthers() {
        TreeSample sample = new TreeSample(ROWS, 2, SQUARED);
        try (TreePass pass = open(sample.rows(), WorkerPool.CALLER)) {
            int tree = 0;
            for (int start : new int[] {0, 301, 8400, 4000, 4301, 0}) {
                RowRange rows = new RowRange(start, start == 4000 ? 1500 : 301);
                grow(pass, sample, new Batch(rows, tree % 2, tree / 2 % 2, 0.85, tree++, 1), 2, 0);
            }
            assertSumsAndLoss(pass, sample, new RowRange(17, ROWS));
        }
    }

    @Test
    void aTreeNeedsNoSearchAndNoBatch() {
        TreeSample sample = new TreeSample(500, 2, SQUARED);
        BinnedRows rows = sample.rows();
        double[] start = rows.start().clone();
        try (TreePass pass = open(rows, WorkerPool.CALLER)) {
            Tree given = sample.tree(1, 3);
            pass.add(given);
            sample.add(given);

            Batch batch = new Batch(new RowRange(100, 300), 0, 0, 0.5, 1, 1);
            Tree followed = sample.tree(0, 4);
            pass.differentiate(new Batch(new RowRange(0, 200), 1, 1, 1, 2, 1));
            pass.differentiate(batch);
            assertThat(pass.leafSums(followed.tests())).isEqualTo(sample.leafSums(batch, followed.tests()));
            for (Tree tree : List.of(followed, sample.tree(1, 2))) {
                pass.add(tree);
                sample.add(tree);
            }
            assertSumsAndLoss(pass, sample, new RowRange(0, 500));
            assertThat(pass.loss(RowRange.NONE)).isZero();
            assertThat(pass.sums(RowRange.NONE)).isEmpty();
        }
        assertThat(rows.start()).isEqualTo(start);
    }

    @Test
    void noResultDependsOnTheThreads() {
        assertThat(everyResult(3)).containsExactlyElementsOf(everyResult(1));
    }

    private List<Object> everyResult(int threads) {
        int rows = 4 * BinnedRows.BLOCK_ROWS + 5;
        TreeSample sample = new TreeSample(rows, 2, new Objective(Output.SOFTMAX, 0));
        RowRange range = new RowRange(5000, rows - 100);
        Tree tree = sample.tree(0, 2);
        List<Object> results = new ArrayList<>();
        try (WorkerPool pool = new WorkerPool(threads);
                TreePass pass = open(sample.rows(), pool)) {
            results.add(pass.differentiate(new Batch(range, 0, 1, 0.85, 3, 1)));
            for (int tests = 0; tests < 2; tests++) {
                results.addAll(Arrays.asList(histograms(pass, level(tree, tests))));
            }
            results.add(pass.leafSums(tree.tests()));
            pass.add(tree);
            results.add(pass.loss(range));
            results.add(pass.sums(range));
        }
        return results;
    }
}
