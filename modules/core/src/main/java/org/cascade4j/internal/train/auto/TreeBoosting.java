package org.cascade4j.internal.train.auto;

import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.plan.TreePlan;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.train.growth.WorkCounter;

/**
 * Boosts trees for each share of the rows, side by side, until their summed validation loss stops falling. All
 * keep the same number of trees, so no fold's own noise chooses its size.
 */
final class TreeBoosting {
        private static final int TREES_PER_CHECK = 10;
    private static final int PATIENCE = 50;

        /** Each output chooses its own trees' tests, so with many outputs even a number that the user sets must be this. */
    private static final int MIN_TREES_PER_OUTPUT = 10;

        /** Under a time limit, boosted trees may take this share of the time. */
    private static final double TIME_SHARE = 0.3;

    private final BinnedFeatures features;
    private final TargetMatrix targets;
    private final Objective objective;
    private final double[] start;
    private final Settings settings;
        private final TreePlan shape;
private final WorkCounter work;

    /**
     * The trees of each share, share after share.
     *
     * @param trees those that the model keeps
     * @param validatedTrees the same before any refit, and {@code validationSums}, which they give the share's validation rows
     */
    record Trees(
            List<List<ObliviousTree>> trees, List<List<ObliviousTree>> validatedTrees, List<double[]> validationSums) {
        /** [rows, outputs]. */
        double[] flatValidationSums() {
            return validationSums.stream().flatMapToDouble(Arrays::stream).toArray();
        }

        /** The trees of all the shares, as their mean. */
        List<ObliviousTree> averaged() {
            return trees.stream()
                    .flatMap(List::stream)
                    .map(tree -> tree.times(1.0 / trees.size()))
                    .toList();
        }
    }

    /** The trees start from these sums, [rows, outputs]. */
        TreeBoosting(Rows rows, TargetMatrix targets, double[] start, Plan plan, WorkCounter work) {
        int[] maxBins = TreePlan.maxBins(plan.preprocessor());
        features = new BinnedFeatures(rows, feature -> maxBins[feature]);
        this.targets = targets;
        this.start = start;
        this.work = work;
        objective = plan.objective();
        settings = plan.settings();
        shape = plan.trees();
    }

    boolean isPossible() {
        int outputs = start.length / targets.size();
        return features.count() > 0
                && (outputs <= 3 || settings.get(Setting.RULE_TREES) >= MIN_TREES_PER_OUTPUT * outputs);
    }

    private GradientBooster booster(RowRange train, int index) {
                return new GradientBooster(
                features,
                targets,
                objective,
                start,
                train,
                new GradientBooster.Options(shape.depth(), shape.rate(), 31 * settings.get(Setting.SEED) + index));
    }

    Trees boost(List<RowLayout.Fold> shares, int threads) {
        int limit = settings.get(Setting.RULE_TREES);
        double deadline = Double.isFinite(work.secondsLeft()) ? (1 - TIME_SHARE) * work.secondsLeft() : 0;
        List<GradientBooster> boosters = IntStream.range(0, shares.size())
                .mapToObj(i -> booster(shares.get(i).train(), i))
                .toList();
        double[] losses = new double[shares.size()];
        double bestLoss = Double.POSITIVE_INFINITY;
        int bestCount = 0;
        List<double[]> bestSums = List.of();
        try (WorkerPool pool = new WorkerPool(Math.min(threads, shares.size()))) {
            int count = 0;
            do {
                int more = count == 0 ? 1 : Math.min(TREES_PER_CHECK, limit - count);
                pool.run(shares.size(), (thread, share) -> {
                    for (int tree = 0; tree < more; tree++) {
                        boosters.get(share).grow();
                    }
                    losses[share] = boosters.get(share).loss(shares.get(share).validation());
                });
                count += more;
                double loss = Arrays.stream(losses).sum();
                if (bestCount == 0 || loss < bestLoss * (1 - 1e-5) - 1e-6 * targets.size()) {
                    bestLoss = loss;
                    bestCount = count;
                    bestSums = IntStream.range(0, shares.size())
                            .mapToObj(i -> boosters.get(i).sums(shares.get(i).validation()))
                            .toList();
                }
                work.working("boosting trees", (double) count / limit);
            } while (count < limit
                    && count - bestCount < PATIENCE
                    && work.secondsLeft() > deadline
                    && !work.isInterrupted());
        }
        int kept = bestCount;
        List<List<ObliviousTree>> trees = boosters.stream()
                .map(booster -> booster.trees().subList(0, kept))
                .toList();
        return new Trees(trees, trees, bestSums);
    }

    /** As many trees again, on all the rows; the same ones if there is no time. */
    Trees refit(Trees chosen, RowRange all) {
        GradientBooster booster = booster(all, 0);
        int count = chosen.trees().get(0).size();
        while (booster.trees().size() < count) {
            if (work.secondsLeft() < 0 || work.isInterrupted()) {
                return chosen;
            }
            booster.grow();
            work.working(
                    "boosting trees on all the rows", (double) booster.trees().size() / count);
        }
        return new Trees(List.of(booster.trees()), chosen.validatedTrees(), chosen.validationSums());
    }
}
