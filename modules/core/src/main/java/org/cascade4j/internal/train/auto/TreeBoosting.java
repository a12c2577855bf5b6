package org.cascade4j.internal.train.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cascade4j.Setting;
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

    /** Under a time limit, boosted trees may take this share of the time. */
    private static final double TIME_SHARE = 0.3;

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
    record Trees(List<List<ObliviousTree>> trees, List<List<ObliviousTree>> validatedTrees) {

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

    /** Several folds each take a thread, and a single one takes them all. */
    Trees boost() {
        List<RowLayout.Fold> folds = rows.folds();
        List<TreePass> passes = new ArrayList<>();
        try (WorkerPool pool =
                new WorkerPool(folds.size() > 1 ? Math.min(problem.threads(), folds.size()) : problem.threads())) {
            WorkerPool each = folds.size() > 1 ? WorkerPool.CALLER : pool;
            List<GradientBooster> boosters = new ArrayList<>();
            for (RowLayout.Fold fold : folds) {
                boosters.add(booster(fold.train(), boosters.size(), 1, each, passes));
            }
            int count = growWhileImproving(boosters, pool);
            List<List<ObliviousTree>> validated = boosters.stream()
                    .map(booster -> booster.trees().subList(0, count))
                    .toList();
            // The refit's pass may need their memory.
            passes.forEach(TreePass::close);
            passes.clear();
            if (rows.refitRows().isEmpty()) {
                return new Trees(validated, validated);
            }
            double rateFactor = 1 + REFIT_RATE_GAIN * count / limit;
            List<GradientBooster> again = new ArrayList<>();
            for (int fold = 0; fold < folds.size(); fold++) {
                again.add(booster(rows.refitRows().get(), fold, rateFactor, each, passes));
            }
            return new Trees(refit(again, boosters, count, pool).orElse(validated), validated);
        } finally {
            passes.forEach(TreePass::close);
        }
    }

    private GradientBooster booster(
            RowRange train, int index, double rateFactor, WorkerPool pool, List<TreePass> opened) {
        TreePass pass = rows.passes().apply(pool);
        opened.add(pass);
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

    /** Returns the best number of trees. */
    private int growWhileImproving(List<GradientBooster> boosters, WorkerPool pool) {
        double deadline = Double.isFinite(work.secondsLeft()) ? (1 - TIME_SHARE) * work.secondsLeft() : 0;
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
        } while (count < limit
                && count - bestCount < PATIENCE
                && work.secondsLeft() > deadline
                && !work.isInterrupted());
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
            if (work.secondsLeft() < 0 || work.isInterrupted()) {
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
