package org.cascade4j.internal.train.auto;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.Binning;
import org.cascade4j.internal.boosting.HostTreePass;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.plan.TreePlan;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;
import org.jspecify.annotations.Nullable;

/**
 * The rows that trees are boosted on, on the engine that holds them, and each fold's share of them.
 *
 * @param passes starts a booster's pass, whose work on the host goes to this pool
 * @param size of the whole table
 * @param refitRows all that may be learned from, if no fold trains on some of them
 */
record TreeRows(
        Binning binning,
        Function<WorkerPool, TreePass> passes,
        int size,
        List<RowLayout.Fold> folds,
        Optional<RowRange> refitRows) {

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
        BinnedFeatures binned = BinnedFeatures.of(features, feature -> maxBins[feature]);
        BinnedRows rows = binned.with(targets, start, problem.objective());
        return new TreeRows(
                binned.binning(),
                pool -> engines == null || layout.distinctFolds().size() > 1
                        ? new HostTreePass(rows, pool)
                        : engines.openTrees(rows, some -> new HostTreePass(some, pool)),
                rows.size(),
                layout.distinctFolds(),
                layout.refitRows());
    }
}
