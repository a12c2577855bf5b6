package org.cascade4j.internal.train.auto;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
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
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.plan.TreePlan;
import org.cascade4j.internal.train.fit.ShardEngines;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;

/**
 * The rows that trees are boosted on, on the engine that holds them, and each fold's share of them.
 *
 * @param passes starts a booster's pass from some sums. Its work on the host goes to the pool
 * @param size of the whole table
 * @param refitRows all that may be learned from, if the trees are to be fitted again on them
 */
record TreeRows(
        Binning binning,
        BiFunction<StartingSums, WorkerPool, TreePass> passes,
        int size,
        List<RowLayout.Fold> folds,
        Optional<RowRange> refitRows) {
    /** The features and targets are in the layout's order. Several folds stay on the host, where they run side by side. */
    static TreeRows local(
            TrainingProblem problem, EngineSession engines, RowLayout layout, Rows features, TargetMatrix targets) {
        int[] maxBins = TreePlan.maxBins(problem.preprocessor());
        BinnedFeatures binned =
                BinnedFeatures.of(features, feature -> maxBins[feature], problem.directions()::ofFeature);
        IdentityHashMap<StartingSums, double[]> known = new IdentityHashMap<>();
        return new TreeRows(
                binned.binning(),
                (start, pool) -> {
                    double[] sums = known.computeIfAbsent(
                            start, each -> each.of(features, problem.predictions(engines.engine())));
                    BinnedRows rows = binned.with(targets, sums, problem.objective());
                    return layout.distinctFolds().size() > 1
                            ? new HostTreePass(rows, pool)
                            : engines.openTrees(rows, some -> new HostTreePass(some, pool));
                },
                features.size(),
                layout.distinctFolds(),
                layout.refitRows());
    }

    /**
     * The bins' edges come from the sample that is here. A refit would fetch as many rows again, for a small share of new ones, so
     * there is one only if those are the latest, or if the trees start from the network, which its own refit changes.
     */
    static TreeRows sharded(TrainingProblem problem, Splits.Sharded sharded) {
        Splits splits = problem.splits();
        int train = splits.totalTrainRows();
        int size = train + splits.totalValidationRows();
        int[] maxBins = TreePlan.maxBins(problem.preprocessor());
        Binning binning =
                new Binning(problem.features(), size, feature -> maxBins[feature], problem.directions()::ofFeature);
        double meanWeight =
                Arrays.stream(new ShardEngines(problem, sharded).weights()).sum() / size;
        return new TreeRows(
                binning,
                (start, pool) -> new ShardedTreePass(
                        sharded.shards()
                                .keep(new ShardBinning(
                                        problem.encoding(),
                                        binning,
                                        start,
                                        problem.preprocessor().targets(),
                                        problem.objective(),
                                        meanWeight,
                                        problem.settings().get(Setting.SEED),
                                        sharded.resources().threads())),
                        new ShardLayout(sharded.sizes(), ShardedBatchRows.RUN_ROWS),
                        ShardedTreePass.WINDOW_BYTES,
                        window -> new HostTreePass(window, pool)),
                size,
                List.of(new RowLayout.Fold(new RowRange(0, train), new RowRange(train, size - train))),
                splits.heldOut()
                                && (splits.train().times() != null
                                        || problem.plan().trees().networkShare() > 0)
                        ? Optional.of(new RowRange(0, size))
                        : Optional.empty());
    }
}
