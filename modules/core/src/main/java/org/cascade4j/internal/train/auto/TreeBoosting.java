package org.cascade4j.internal.train.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cascade4j.Setting;
import org.cascade4j.StopReason;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.Regularisation;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.plan.TreePlan;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.internal.train.growth.WorkCounter;
import org.cascade4j.spi.engine.TreePass;

/**
 * Boosts trees for each fold of the rows, side by side, until their summed validation loss stops falling. All keep the same number
 * of trees, so no fold's own noise chooses its size.
 */
final class TreeBoosting {
    private static final int TREES_PER_CHECK = 10;
    private static final int PATIENCE = 50;

    /** Each output chooses its own trees' tests, so with many outputs even a number that the user sets must be this. */
    private static final int MIN_TREES_PER_OUTPUT = 10;

    /** Under a time limit, choosing the trees may take this share of what is left, and their refit has the rest. */
    private static final double TIME_SHARE = 0.7;

    /**
     * Trees that reach their limit have not yet learned all that they could, and the refit has more rows. So its steps are longer by up to
     * this share, in proportion to the trees that were kept.
     */
    private static final double REFIT_RATE_GAIN = 0.35;

    private final TreeRows rows;
    private final TrainingProblem problem;
    private final WorkCounter work;
    private final int outputs;
    private final int limit;

    /**
     * The trees of each fold, fold after fold.
     *
     * @param trees those that the model keeps
     * @param validatedTrees the same before any refit
     */
    record Trees(List<List<ObliviousTree>> trees, List<List<ObliviousTree>> validatedTrees, boolean isRefitted) {

        /** The trees of all the folds, as their mean. */
        List<ObliviousTree> averaged() {
            return trees.stream()
                    .flatMap(List::stream)
                    .map(tree -> tree.times(1.0 / trees.size()))
                    .toList();
        }
    }

    TreeBoosting(TreeRows rows, TrainingProblem problem) {
        this.rows = rows;
        this.problem = problem;
        work = problem.work();
        outputs = problem.empty().outputs();
        limit = problem.settings().get(Setting.RULE_TREES);
    }

    boolean isPossible() {
        return rows.binning().count() > 0 && (outputs <= 3 || limit >= MIN_TREES_PER_OUTPUT * outputs);
    }

    /**
     * Several folds each take a thread, and a single one takes them all.
     *
     * @param starts each fold's
     * @param refitStarts the same for the refit
     */
    Trees boost(List<StartingSums> starts, List<StartingSums> refitStarts) {
        List<RowLayout.Fold> folds = rows.folds();
        List<TreePass> passes = new ArrayList<>();
        try (WorkerPool pool =
                new WorkerPool(folds.size() > 1 ? Math.min(problem.threads(), folds.size()) : problem.threads())) {
            WorkerPool each = folds.size() > 1 ? WorkerPool.CALLER : pool;
            List<GradientBooster> boosters = new ArrayList<>();
            for (int fold = 0; fold < folds.size(); fold++) {
                passes.add(rows.passes().apply(starts.get(fold), each));
                boosters.add(booster(passes.get(fold), folds.get(fold).train(), fold, 1, each));
            }
            int count = growWhileImproving(boosters, pool);
            List<List<ObliviousTree>> validated = boosters.stream()
                    .map(booster -> booster.trees().subList(0, count))
                    .toList();
            // The refit's pass may need their memory.
            passes.forEach(TreePass::close);
            passes.clear();
            if (rows.refitRows().isEmpty() || mustStop(0)) {
                return new Trees(validated, validated, false);
            }
            double rateFactor = 1 + REFIT_RATE_GAIN * count / limit;
            List<GradientBooster> again = new ArrayList<>();
            for (int fold = 0; fold < folds.size(); fold++) {
                passes.add(rows.passes().apply(refitStarts.get(fold), each));
                again.add(booster(passes.get(fold), rows.refitRows().get(), fold, rateFactor, each));
            }
            Optional<List<List<ObliviousTree>>> refitted = refit(again, boosters, count, pool);
            return new Trees(refitted.orElse(validated), validated, refitted.isPresent());
        } finally {
            passes.forEach(TreePass::close);
        }
    }

    private GradientBooster booster(TreePass pass, RowRange train, int index, double rateFactor, WorkerPool pool) {
        TreePlan shape = problem.plan().trees();
        long seed = 31 * problem.settings().get(Setting.SEED) + index;
        return new GradientBooster(
                rows.binning(),
                pass,
                pool,
                outputs,
                train,
                new GradientBooster.Options(
                        shape.depth(), rateFactor * shape.rate(), shape.batchRows(), Regularisation.AVERAGED, seed));
    }

    /** Whether the run is interrupted or has less than this time left. The run then says that it stopped for that. */
    private boolean mustStop(double secondsKept) {
        boolean late = work.secondsLeft() < secondsKept;
        if (late) {
            work.giveUp(StopReason.TIME_LIMIT);
        }
        return late || work.isInterrupted();
    }

    /** Returns the best number of trees. */
    private int growWhileImproving(List<GradientBooster> boosters, WorkerPool pool) {
        double secondsKept =
                Double.isFinite(work.secondsLeft()) ? (1 - TIME_SHARE) * Math.max(0, work.secondsLeft()) : 0;
        double[] losses = new double[boosters.size()];
        double bestLoss = Double.POSITIVE_INFINITY;
        double negligible = 1e-6
                * Math.min(rows.size(), 5L * rows.folds().get(0).validation().count());
        int bestCount = 0;
        int count = 0;
        do {
            int more = count == 0 ? 1 : Math.min(TREES_PER_CHECK, limit - count);
            pool.runInTurns(boosters.size(), more + 1, (thread, fold, turn) -> {
                if (turn < more) {
                    boosters.get(fold).grow();
                } else {
                    losses[fold] =
                            boosters.get(fold).loss(rows.folds().get(fold).validation());
                }
            });
            count += more;
            double loss = Arrays.stream(losses).sum();
            if (bestCount == 0 || loss < bestLoss * (1 - 1e-5) - negligible) {
                bestLoss = loss;
                bestCount = count;
            }
            work.working("boosting trees", (double) count / limit);
        } while (count < limit && count - bestCount < PATIENCE && !mustStop(secondsKept));
        return bestCount;
    }

    /**
     * As many trees again, on all the rows; none if there is no time. They keep their tests, unless the held-out rows are the
     * latest, whose dates no test has parted yet.
     */
    private Optional<List<List<ObliviousTree>>> refit(
            List<GradientBooster> boosters, List<GradientBooster> chosen, int count, WorkerPool pool) {
        boolean byTime = problem.splits().train().times() != null;
        for (int done = 0; done < count; done += TREES_PER_CHECK) {
            if (mustStop(0)) {
                return Optional.empty();
            }
            work.working("boosting trees on all the rows", (double) done / count);
            pool.runInTurns(boosters.size(), Math.min(TREES_PER_CHECK, count - done), (thread, fold, turn) -> {
                if (byTime) {
                    boosters.get(fold).grow();
                } else {
                    boosters.get(fold).follow(chosen.get(fold));
                }
            });
        }
        return Optional.of(boosters.stream().map(GradientBooster::trees).toList());
    }
}
