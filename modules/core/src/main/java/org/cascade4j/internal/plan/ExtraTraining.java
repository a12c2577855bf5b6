package org.cascade4j.internal.plan;

import java.util.stream.IntStream;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.regression.LeastSquares;
import org.cascade4j.internal.util.Moments;

/**
 * Longer and bolder training for a small table of classes that no straight line explains. Its columns may say something only together, as in
 * two spirals or parity. A network can find such a pattern, but first spends hundreds of steps, and several layers, on a plateau.
 *
 * @param share how much of it a table gets, from 0 to 1
 */
record ExtraTraining(double share) {
    static final ExtraTraining NONE = new ExtraTraining(0);

    /** A table up to this size may get all of it. One with twice the rows or the features gets none. */
    private static final double FULL_ROWS = 2000;

    private static final double FULL_FEATURES = 12;

    /** It may get all of it while a linear regression has at most this adjusted R², and none at twice as much. */
    private static final double MAX_EXPLAINED = 0.04;

    private static final double STEPS_FACTOR = 3.3;
    private static final double RATE_FACTOR = 2.9;
    private static final int MORE_PATIENCE = 4;

    static ExtraTraining of(Splits splits, Preprocessor preprocessor) {
        double bySize = falling(Math.max(1, splits.totalTrainRows() / FULL_ROWS)
                * Math.max(1, preprocessor.features() / FULL_FEATURES));
        return bySize == 0 || splits.train().classes().isEmpty()
                ? NONE
                : new ExtraTraining(bySize * falling(explained(splits.train().rows(), preprocessor) / MAX_EXPLAINED));
    }

    /** 1 up to a ratio of 1, and 0 from 2 on. */
    private static double falling(double ratio) {
        return Math.max(0, Math.min(2 - ratio, 1));
    }

    /** The adjusted R² of all the outputs together. */
    private static double explained(Rows rows, Preprocessor preprocessor) {
        Chunk all = new FeatureRows(rows, preprocessor.encoders())
                .chunk(IntStream.range(0, rows.size()).toArray());
        double left = 0;
        double total = 0;
        for (double[] targets : LevelCounter.encodedTargets(all, preprocessor.targets(), Integer.MAX_VALUE)) {
            left += squares(
                    LeastSquares.fit(all.inputColumns(), targets, all.weights()).residuals(), all.weights());
            total += squares(targets, all.weights());
        }
        return total > 0 ? 1 - left / total * (rows.size() - 1) / Math.max(1, rows.size() - 1 - all.inputs()) : 1;
    }

    private static double squares(double[] values, double[] weights) {
        Moments moments = new Moments();
        moments.addAll(values, weights);
        return moments.squares();
    }

    double stepsFactor() {
        return Math.pow(STEPS_FACTOR, share);
    }

    double rateFactor() {
        return Math.pow(RATE_FACTOR, share);
    }

    /** In layers. */
    int morePatience() {
        return (int) Math.round(share * MORE_PATIENCE);
    }
}
