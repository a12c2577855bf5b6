package org.cascade4j.internal.engine;

import static org.cascade4j.spi.engine.BinnedRows.BLOCK_ROWS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.Engine;
import org.cascade4j.Precision;
import org.cascade4j.internal.boosting.HostTreePass;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.CopiedRows;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.shard.LocalShards;
import org.cascade4j.internal.engine.shard.ShardLayout;
import org.cascade4j.internal.engine.shard.ShardedBatchRows;
import org.cascade4j.internal.engine.shard.ShardedPasses;
import org.cascade4j.internal.engine.shard.ShardedTreePass;
import org.cascade4j.internal.engine.shard.TreeShard;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.shard.Shards;

/** Cuts rows into shards of uneven sizes, of which the second is empty. */
public final class Sharding {
    private Sharding() {}

    public static int[] sizes(int rows) {
        return new int[] {rows / 7, 0, rows - rows / 7 - rows / 3, rows / 3};
    }

    /** The first fifth of the rows are a section of their own. */
    private static ShardLayout layout(int rows) {
        return new ShardLayout(new int[][] {sizes(rows / 5), sizes(rows - rows / 5)}, 3);
    }

    /** Holds the shards' numbers, and puts the rows on the cpu engine. */
    public static Passes passes(Shards<Integer> numbers, Rows rows, Objective objective, Precision precision) {
        CopiedRows all = new CopiedRows(rows);
        ShardLayout layout = layout(rows.size());
        return new ShardedPasses(numbers.keep((shard, number) -> {
            Rows own = new SelectedRows(all, layout.rowsOf(shard));
            return new ShardedPasses.Shard(
                    own.size() == 0 ? null : Engines.open(Engine.CPU, own, objective, new EngineOptions(precision, 1)),
                    Engine.CPU);
        }));
    }

    public static BatchRows batches(
            Shards<Integer> numbers, Rows rows, Objective objective, Precision precision, int largeStepRows) {
        CopiedRows all = new CopiedRows(rows);
        ShardLayout layout = layout(rows.size());
        return new ShardedBatchRows(
                numbers.keep((shard, number) -> {
                    Rows own = new SelectedRows(all, layout.rowsOf(shard));
                    return new ShardedBatchRows.Shard(
                            own.size() == 0
                                    ? null
                                    : Engines.openBatches(Engine.CPU, own, objective, new EngineOptions(precision, 1)),
                            Engine.CPU,
                            1);
                }),
                layout,
                largeStepRows);
    }

    /** Each shard has two threads. */
    @SuppressWarnings("serial") // Tasks travel only between the JVMs of one job.
    public static TreePass trees(Shards<Integer> numbers, BinnedRows rows, int windowBytes, WorkerPool pool) {
        int size = rows.size();
        ShardLayout layout = new ShardLayout(new int[][] {sizes(size / 5), sizes(size - size / 5)}, 50);
        return new ShardedTreePass(
                numbers.keep(
                        (shard, number) -> new TreeShard(select(rows, layout.rowsOf(shard)), 2, HostTreePass::new)),
                layout,
                windowBytes,
                window -> new HostTreePass(window, pool));
    }

    private static BinnedRows select(BinnedRows all, int[] rows) {
        int outputs = all.outputs();
        List<int[][][]> blocks = new ArrayList<>();
        for (int first = 0; first < rows.length; first += BLOCK_ROWS) {
            int[][][] block = new int[TreeSample.VIEWS][TreeSample.GROUPS][Math.min(BLOCK_ROWS, rows.length - first)];
            for (int view = 0; view < block.length; view++) {
                for (int group = 0; group < block[view].length; group++) {
                    for (int i = 0; i < block[view][group].length; i++) {
                        int row = rows[first + i];
                        block[view][group][i] = all.blocks().get(row / BLOCK_ROWS)[view][group][row % BLOCK_ROWS];
                    }
                }
            }
            blocks.add(block);
        }
        TargetMatrix targets = new TargetMatrix(all.targets(), all.weights()).select(rows.length, i -> rows[i]);
        double[] start = new double[rows.length * outputs];
        Arrays.setAll(start, i -> all.start()[rows[i / outputs] * outputs + i % outputs]);
        return new BinnedRows(blocks, targets.targets(), targets.weights(), start, all.objective());
    }

    static Shards<Integer> here() {
        return new LocalShards<>(List.of(0, 1, 2, 3));
    }
}
