package org.cascade4j.internal.train.interval;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.boosting.BinnedFeatures;
import org.cascade4j.internal.boosting.CrossFittedTrees;
import org.cascade4j.internal.boosting.GradientBooster;
import org.cascade4j.internal.boosting.TargetMatrix;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.util.Moments;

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
        CrossFittedTrees boosted = CrossFittedTrees.boost(
                features,
                targets,
                OBJECTIVE,
                new double[rows],
                errors.folds(),
                new GradientBooster.Options(DEPTH, RATE, seed),
                MAX_TREES,
                threads);
        return new ErrorScale(
                Math.log(mean),
                boosted.trees(),
                Arrays.stream(boosted.outOfFoldSums())
                        .map(sum -> Math.log(mean) + sum)
                        .toArray());
    }
}
