package org.cascade4j.internal.engine.shard;

import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.ScaledRows;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.shard.Shards;

/** Shares rows that are all in this process among several engines, which are opened by their number. */
public final class LocalSharing {
    private LocalSharing() {}

    private static Shards<Rows> split(Rows rows, ShardLayout layout) {
        return new LocalShards<>(IntStream.range(0, layout.shards())
                .mapToObj(shard -> ScaledRows.select(rows, all -> new SelectedRows(all, layout.rowsOf(shard))))
                .toList());
    }

    public static Passes passes(Rows rows, Engine engine, int engines, BiFunction<Integer, Rows, Passes> opener) {
        return new ShardedPasses(split(rows, ShardLayout.even(rows.size(), engines, rows.size()))
                .keep((index, own) ->
                        new ShardedPasses.Shard(own.size() == 0 ? null : opener.apply(index, own), engine)));
    }

    public static BatchRows batches(
            Rows rows, Engine engine, int engines, BiFunction<Integer, Rows, BatchRows> opener) {
        ShardLayout layout = ShardLayout.even(rows.size(), engines, ShardedBatchRows.RUN_ROWS);
        return new ShardedBatchRows(
                split(rows, layout)
                        .keep((index, own) -> new ShardedBatchRows.Shard(
                                own.size() == 0 ? null : opener.apply(index, own), engine, 1)),
                layout,
                ShardedBatchRows.largeStepRows(engine));
    }
}
