package org.cascade4j.internal.train.auto;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.cascade4j.Setting;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.Binning;
import org.cascade4j.internal.boosting.HostTreePass;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.engine.shard.ShardLayout;
import org.cascade4j.internal.engine.shard.ShardedBatchRows;
import org.cascade4j.internal.engine.shard.ShardedTreePass;
import org.cascade4j.internal.engine.shard.TreeShard;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.plan.TreePlan;
import org.cascade4j.internal.train.fit.ShardEngines;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/**
 * The rows that trees are boosted on, on the engine that holds them, and each fold's share of them.
 *
 * @param passes starts a booster's pass, whose work on the host goes to this pool
 * @param size of the whole table
 * @param refitRows all that may be learned from, if the trees are to be fitted again on them
 * @param release lets go of what is kept outside this process
 */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings("serial")
record TreeRows(
        Binning binning,
        Function<WorkerPool, TreePass> passes,
        int size,
        List<RowLayout.Fold> folds,
        Optional<RowRange> refitRows,
        Runnable release)
        implements AutoCloseable {

    /**
     * The features and targets are in the layout's order, and so are the sums to start from, [rows, outputs]. Several folds stay
     * on the host, where they run side by side, as do all without a session.
     */
    static TreeRows local(
            TrainingProblem problem,
            @Nullable EngineSession engines,
            RowLayout layout,
            Rows features,
            TargetMatrix targets,
            double[] start) {
        int[] maxBins = TreePlan.maxBins(problem.preprocessor());
        BinnedFeatures binned =
                BinnedFeatures.of(features, feature -> maxBins[feature], problem.directions()::ofFeature);
        BinnedRows rows = binned.with(targets, start, problem.objective());
        return new TreeRows(
                binned.binning(),
                pool -> engines == null || layout.distinctFolds().size() > 1
                        ? new HostTreePass(rows, pool)
                        : engines.openTrees(rows, some -> new HostTreePass(some, pool)),
                rows.size(),
                layout.distinctFolds(),
                layout.refitRows(),
                () -> {});
    }

    /**
     * The bins' edges come from the sample that is here. A refit would fetch as many rows again, for a small share of new ones, so
     * there is one only if those are the latest.
     */
    static TreeRows sharded(TrainingProblem problem, Splits.Sharded sharded, TreeSums start) {
        Splits splits = problem.splits();
        int train = splits.totalTrainRows();
        int size = train + splits.totalValidationRows();
        int[] maxBins = TreePlan.maxBins(problem.preprocessor());
        Binning binning =
                new Binning(problem.features(), size, feature -> maxBins[feature], problem.directions()::ofFeature);
        int threads = sharded.resources().threads();
        Shards<BinnedRows> binned = sharded.shards()
                .keep(new ShardBinning(
                        problem.encoding(),
                        binning,
                        start,
                        problem.objective(),
                        Arrays.stream(new ShardEngines(problem, sharded).weights())
                                        .sum()
                                / size,
                        problem.settings().get(Setting.SEED),
                        threads));
        return new TreeRows(
                binning,
                pool -> new ShardedTreePass(
                        binned.keep((shard, rows) -> new TreeShard(rows, threads, HostTreePass::new)),
                        new ShardLayout(sharded.sizes(), ShardedBatchRows.RUN_ROWS),
                        ShardedTreePass.WINDOW_BYTES,
                        window -> new HostTreePass(window, pool)),
                size,
                List.of(new RowLayout.Fold(new RowRange(0, train), new RowRange(train, size - train))),
                splits.heldOut() && splits.train().times() != null
                        ? Optional.of(new RowRange(0, size))
                        : Optional.empty(),
                binned::close);
    }

    @Override
    public void close() {
        release.run();
    }
}
