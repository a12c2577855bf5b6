package org.cascade4j.internal.train.interval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Vectors;

/**
 * Boosted trees that predict the logarithm of a row's mean absolute error. They are cross-fitted: each fold's booster
 * scores the rows that it left out, so that all rows can calibrate, and new rows get the boosters' mean.
 */
@SuppressWarnings("ArrayRecordComponent") // One entry for each row.
record ErrorScale(double baseLogScale, List<ObliviousTree> trees, double[] outOfFoldLogScales) {

    private static final int DEPTH = 4;
    private static final int BINS = 32;
    private static final double RATE = 0.25;
    private static final int MAX_TREES = 60;
    private static final int TREES_PER_CHECK = 5;
    private static final int PATIENCE_TREES = 10;

    /** Nearly the gamma deviance, which weighs relative errors alike at every scale, but allows errors of zero. */
    private static final Objective OBJECTIVE = new Objective(Output.LINEAR, 0, Loss.tweedie(1.9));

    /** An error counts as at most this many mean errors, so that one outlier cannot claim a leaf. */
    private static final double MAX_RELATIVE_ERROR = 30;

    static ErrorScale fit(HeldOutErrors errors, long seed, int threads) {
        int rows = errors.size();
        Moments sizes = new Moments();
        IntStream.range(0, rows).forEach(row -> sizes.add(Math.abs(errors.error(row)), errors.weight(row)));
        double mean = sizes.mean() > 0 ? sizes.mean() : 1;
        TargetMatrix targets = new TargetMatrix(new float[rows], new float[rows]);
        for (int row = 0; row < rows; row++) {
            targets.targets()[row] = (float) Math.min(Math.abs(errors.error(row)) / mean, MAX_RELATIVE_ERROR);
            targets.weights()[row] = (float) (errors.weight(row) * rows / sizes.weight());
        }
        BinnedFeatures features = BinnedFeatures.of(errors, input -> errors.isSafe(input) ? BINS : 1);
        ErrorScale constant = new ErrorScale(Math.log(mean), List.of(), Vectors.filled(rows, Math.log(mean)));
        return features.count() == 0 || errors.folds().size() < 2
                ? constant
                : constant.boosted(features, targets, errors.folds(), seed, threads);
    }

    private ErrorScale boosted(
            BinnedFeatures features, TargetMatrix targets, List<RowRange> folds, long seed, int threads) {
        int rows = targets.size();

        List<GradientBooster> boosters = new ArrayList<>();
        for (int fold = 0; fold < folds.size(); fold++) {
            int start = folds.get(fold).start();
            int end = start + folds.get(fold).count();
            boosters.add(new GradientBooster(
                    features,
                    targets,
                    OBJECTIVE,
                    new double[rows],
                    new RowRange(end, rows - (end - start)),
                    new GradientBooster.Options(DEPTH, RATE, seed + fold)));
        }
        ErrorScale best = this;
        double bestLoss = loss(boosters, folds);
        try (WorkerPool pool = new WorkerPool(Math.min(threads, folds.size()))) {
            for (int count = 0;
                    count < Math.min(MAX_TREES, best.trees.size() / folds.size() + PATIENCE_TREES);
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

    private ErrorScale snapshot(List<GradientBooster> boosters, List<RowRange> folds) {
        return new ErrorScale(
                baseLogScale,
                boosters.stream()
                        .flatMap(booster -> booster.trees().stream())
                        .map(tree -> tree.times(1.0 / folds.size()))
                        .toList(),
                IntStream.range(0, folds.size())
                        .boxed()
                        .flatMapToDouble(
                                fold -> Arrays.stream(boosters.get(fold).sums(folds.get(fold))))
                        .map(sum -> baseLogScale + sum)
                        .toArray());
    }
}
