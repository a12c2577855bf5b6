package org.cascade4j.internal.train.auto;

import java.util.List;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.Binning;
import org.cascade4j.internal.boosting.HostTreePass;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.shard.TreeShard;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.plan.Encoding;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.train.fit.Predictions;
import org.cascade4j.internal.train.fit.ShardEngines;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.shard.Shards;

/**
 * Bins one shard where it is: its training rows, shuffled, and then its validation rows.
 *
 * @param meanWeight of the whole table's rows
 */
record ShardBinning(
        Encoding encoding,
        Binning binning,
        StartingSums start,
        TargetCoding coding,
        Objective objective,
        double meanWeight,
        long seed,
        int threads)
        implements Shards.Task<Splits, TreeShard> {
    @Override
    public TreeShard run(int shard, Splits own) {
        return new TreeShard(binned(shard, own), threads, HostTreePass::new);
    }

    private BinnedRows binned(int shard, Splits own) {
        int[] order = ShardEngines.shuffledOrder(shard, own, seed);
        if (order.length == 0) {
            return new BinnedRows(List.of(), new float[0], new float[0], new double[0], objective);
        }
        return Parallel.on(threads, () -> {
            Rows features = new SelectedRows(encoding.features(own), order);
            return new BinnedFeatures(binning, binning.bin(features))
                    .with(targets(own.all(), order), start.of(features, Predictions.EXACT), objective);
        });
    }

    /** The weights are over the table's mean, not the shard's. */
    private TargetMatrix targets(Rows rows, int[] order) {
        TargetMatrix targets = TargetMatrix.of(rows, coding).select(order.length, row -> order[row]);
        for (int row = 0; row < order.length; row++) {
            targets.weights()[row] = (float) (rows.weight(order[row]) / meanWeight);
        }
        return targets;
    }
}
