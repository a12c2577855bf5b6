package org.cascade4j.internal.boosting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;
import org.jspecify.annotations.Nullable;

/** The passes of boosting in plain Java, a block or a group of features to a thread. It is their definition for other engines. */
public final class HostTreePass implements TreePass {
    private final BinnedRows rows;
    private final WorkerPool pool;
    private final @Nullable TreeBlock[] blocks;
    private final List<Tree> trees = new ArrayList<>();
    private final List<TreeBlock.Scratch> scratch = new ArrayList<>();

    /** For each thread that shares a group's rows with another. */
    private final List<long[]> partialHistograms = new ArrayList<>();

    private List<TreeBlock> inBatch = List.of();
    private int view;
    private int output;
    private int testsMarked;

    /** The pool is the caller's, and stays open. */
    public HostTreePass(BinnedRows rows, WorkerPool pool) {
        this.rows = rows;
        this.pool = pool;
        blocks = new TreeBlock[rows.blocks().size()];
    }

    /** The blocks that have rows of a range. */
    private List<TreeBlock> blocksOf(RowRange range) {
        Set<TreeBlock> found = new LinkedHashSet<>();
        for (int position = 0; position < range.count(); ) {
            int row = range.row(position, rows.size());
            TreeBlock block = block(row);
            found.add(block);
            position += Math.min(range.count() - position, block.firstRow() + block.size() - row);
        }
        return List.copyOf(found);
    }

    private TreeBlock block(int row) {
        int index = row / BinnedRows.BLOCK_ROWS;
        if (blocks[index] == null) {
            blocks[index] = new TreeBlock(rows, index);
        }
        return blocks[index];
    }

    /** Where a block's two stretches of a range start and end, of which the second is past the ring's end. */
    private int[] bounds(TreeBlock block, RowRange range) {
        long start = range.row(0, rows.size());
        long[] ends = {start, start + range.count(), 0, start + range.count() - rows.size()};
        int[] bounds = new int[ends.length];
        Arrays.setAll(bounds, i -> (int) Math.max(0, Math.min(ends[i] - block.firstRow(), block.size())));
        return bounds;
    }

    @Override
    public Totals differentiate(Batch batch) {
        List<TreeBlock> own = blocksOf(batch.rows());
        inBatch = own;
        view = batch.view();
        output = batch.output();
        testsMarked = 0;
        while (scratch.size() < own.size()) {
            scratch.add(new TreeBlock.Scratch(Math.min(BinnedRows.BLOCK_ROWS, rows.size()), rows.outputs()));
        }
        Totals[] totals = new Totals[own.size()];
        pool.run(own.size(), (thread, i) -> {
            own.get(i).catchUp(trees);
            totals[i] = own.get(i).differentiate(scratch.get(i), batch, bounds(own.get(i), batch.rows()));
        });
        Totals sum = Totals.ZERO;
        for (Totals each : totals) {
            sum = sum.plus(each);
        }
        return sum;
    }

    @Override
    public void histograms(Level level, long[][] histograms) {
        pool.run(inBatch.size(), (thread, i) -> {
            if (level.tests().isEmpty()) {
                inBatch.get(i).pack(scratch.get(i), output, level.slopeUnit(), level.curvatureUnit());
            }
            inBatch.get(i).mark(scratch.get(i), view, level.tests(), testsMarked);
            inBatch.get(i).select(scratch.get(i), level);
        });
        testsMarked = level.tests().size();
        int groups = level.groups().length;
        // Whole numbers add up alike in any order, so the cut may follow the threads.
        int slices = Math.max(1, Math.min(pool.threads() / gcd(pool.threads(), groups), inBatch.size() / 2));
        while (partialHistograms.size() < groups * (slices - 1)) {
            partialHistograms.add(new long[histograms[0].length]);
        }
        pool.run(groups * slices, (thread, task) -> {
            long[] histogram = task < groups ? histograms[task] : partialHistograms.get(task - groups);
            Arrays.fill(histogram, 0, level.length(), 0);
            for (int i = task / groups; i < inBatch.size(); i += slices) {
                inBatch.get(i).count(scratch.get(i), view, level.groups()[task % groups], level.parents(), histogram);
            }
        });
        pool.run(slices == 1 ? 0 : groups, (thread, group) -> {
            for (int slice = 0; slice < slices - 1; slice++) {
                add(partialHistograms.get(slice * groups + group), histograms[group], level.length());
            }
        });
    }

    private static int gcd(int one, int other) {
        return other == 0 ? one : gcd(other, one % other);
    }

    private static void add(long[] values, long[] sums, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] += values[i];
        }
    }

    @Override
    public double[] leafSums(List<Split> tests) {
        double[][] parts = new double[inBatch.size()][];
        pool.run(parts.length, (thread, i) -> {
            inBatch.get(i).mark(scratch.get(i), view, tests, testsMarked);
            parts[i] = inBatch.get(i).leafSums(scratch.get(i), 1 << tests.size());
        });
        testsMarked = tests.size();
        double[] totals = new double[(2 * rows.outputs()) << tests.size()];
        for (double[] part : parts) {
            for (int i = 0; i < totals.length; i++) {
                totals[i] += part[i];
            }
        }
        return totals;
    }

    @Override
    public void add(Tree tree) {
        pool.run(inBatch.size(), (thread, i) -> inBatch.get(i).add(scratch.get(i), tree));
        inBatch = List.of();
        trees.add(tree);
    }

    @Override
    public double loss(RowRange range) {
        List<TreeBlock> own = blocksOf(range);
        double[] losses = new double[own.size()];
        pool.run(own.size(), (thread, i) -> {
            own.get(i).catchUp(trees);
            losses[i] = own.get(i).loss(bounds(own.get(i), range));
        });
        return Arrays.stream(losses).sum();
    }

    @Override
    public double[] sums(RowRange range) {
        List<TreeBlock> own = blocksOf(range);
        pool.run(own.size(), (thread, i) -> own.get(i).catchUp(trees));
        double[] sums = new double[range.count() * rows.outputs()];
        for (int position = 0; position < range.count(); position++) {
            int row = range.row(position, rows.size());
            block(row).copySums(row, sums, position);
        }
        return sums;
    }

    @Override
    public void close() {}
}
