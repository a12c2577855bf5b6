package org.cascade4j.internal.engine;

import java.util.List;
import org.cascade4j.Engine;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.CopiedRows;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.shard.LocalShards;
import org.cascade4j.internal.engine.shard.ShardLayout;
import org.cascade4j.internal.engine.shard.ShardedBatchRows;
import org.cascade4j.internal.engine.shard.ShardedPasses;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;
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

    static Shards<Integer> here() {
        return new LocalShards<>(List.of(0, 1, 2, 3));
    }
}
