package org.cascade4j.internal.boosting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;

/**
 * A few trees for each fold of some rows, boosted on the other folds while the summed loss of the left-out rows falls.
 *
 * @param trees all the folds', as their mean; none if none helps
 * @param outOfFoldSums each row's sums by the trees that left it out, [rows, outputs]
 */
@SuppressWarnings("ArrayRecordComponent") // One entry for each row.
public record CrossFittedTrees(List<ObliviousTree> trees, double[] outOfFoldSums) {
    private static final int TREES_PER_CHECK = 5;
    private static final int PATIENCE_TREES = 10;

    /** The folds lie end to end, and each gets at most {@code maxTrees}. */
    public static CrossFittedTrees boost(
            BinnedFeatures features,
            TargetMatrix targets,
            Objective objective,
            double[] start,
            List<RowRange> folds,
            GradientBooster.Options options,
            int maxTrees,
            int threads) {
        CrossFittedTrees best = new CrossFittedTrees(List.of(), start);
        if (features.count() == 0 || folds.size() < 2) {
            return best;
        }
        List<GradientBooster> boosters = new ArrayList<>();
        for (RowRange fold : folds) {
            boosters.add(new GradientBooster(
                    features,
                    targets,
                    objective,
                    start,
                    new RowRange(fold.start() + fold.count(), targets.size() - fold.count()),
                    new GradientBooster.Options(options.depth(), options.rate(), options.seed() + boosters.size())));
        }
        double bestLoss = loss(boosters, folds);
        try (WorkerPool pool = new WorkerPool(Math.min(threads, folds.size()))) {
            for (int count = 0;
                    count < Math.min(maxTrees, best.trees.size() / folds.size() + PATIENCE_TREES);
                    count += TREES_PER_CHECK) {
                pool.run(folds.size(), (thread, fold) -> {
                    for (int tree = 0; tree < TREES_PER_CHECK; tree++) {
                        boosters.get(fold).grow();
                    }
                });
                double loss = loss(boosters, folds);
                if (loss < bestLoss) {
                    bestLoss = loss;
                    best = snapshot(boosters, folds);
                }
            }
        }
        return best;
    }

    private static double loss(List<GradientBooster> boosters, List<RowRange> folds) {
        return IntStream.range(0, folds.size())
                .mapToDouble(fold -> boosters.get(fold).loss(folds.get(fold)))
                .sum();
    }

    private static CrossFittedTrees snapshot(List<GradientBooster> boosters, List<RowRange> folds) {
        return new CrossFittedTrees(
                boosters.stream()
                        .flatMap(booster -> booster.trees().stream())
                        .map(tree -> tree.times(1.0 / folds.size()))
                        .toList(),
                IntStream.range(0, folds.size())
                        .boxed()
                        .flatMapToDouble(
                                fold -> Arrays.stream(boosters.get(fold).sums(folds.get(fold))))
                        .toArray());
    }
}
