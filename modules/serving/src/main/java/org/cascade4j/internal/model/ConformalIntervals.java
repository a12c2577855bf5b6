package org.cascade4j.internal.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;

/**
 * Normalised conformal intervals for one target (Papadopoulos, Gammerman and Vovk 2008). Trees estimate how large a
 * row's error will be: its scale. A held-out row's score is its signed error over its scale, and an interval is the
 * prediction plus the row's scale times two quantiles of the scores.
 *
 * @param baseLogScale the logarithm of the scale, before the trees add to it
 * @param trees they test the model's features, and the prediction as one more after those
 * @param scores rising; a new row's score is as likely to fall in any gap between them as before the first or after the
 *     last. The array must not be changed.
 * @param floor a value that the target does not go below, or negative infinity
 * @param ceiling a value that the target does not go above, or infinity
 */
@SuppressWarnings("ArrayRecordComponent") // Read for every row.
public record ConformalIntervals(
        double baseLogScale, List<ObliviousTree> trees, float[] scores, double floor, double ceiling) {
    /** The fewest rows that calibrate a 90% interval. */
    public static final int MIN_ROWS = 19;

    /** Enough for levels up to 0.999. */
    public static final int MAX_SCORES = 1999;

    public ConformalIntervals {
        trees = List.copyOf(trees);
        if (!Double.isFinite(baseLogScale)
                || !(floor <= ceiling)
                || scores.length < MIN_ROWS
                || IntStream.range(1, scores.length).anyMatch(i -> !(scores[i - 1] <= scores[i]))
                || trees.stream().anyMatch(tree -> tree.outputs() != 1)) {
            throw new IllegalArgumentException("intervals need a scale, enough rising scores, and limits in order");
        }
    }

    /** The highest level that the scores can vouch for. */
    public double maxLevel() {
        return (scores.length - 1.0) / (scores.length + 1);
    }

    /**
     * The lower and upper bound that hold a new row's target with this probability. A miss is as likely on either side,
     * unless that would leave the prediction outside.
     *
     * @param features as {@link Cascade#encode} gives them
     */
    public double[] bounds(double[] features, double prediction, double level) {
        requireLevel(level);
        int gaps = Math.max(1, (int) Math.ceil(level * (scores.length + 1) - 1e-9));
        int negative = countNegative();
        int first = Math.max(negative - gaps, Math.min((scores.length - 1 - gaps) / 2, negative - 1));
        first = Math.max(0, Math.min(first, scores.length - 1 - gaps));
        double scale = scale(features, prediction);
        return limited(prediction + scale * scores[first], prediction, prediction + scale * scores[first + gaps]);
    }

    /** These bounds within the target's limits, and on either side of the prediction. */
    double[] limited(double lower, double prediction, double upper) {
        return new double[] {
            Math.min(prediction, Math.max(floor, lower)), Math.max(prediction, Math.min(ceiling, upper))
        };
    }

    /** Refuses a level that the calibration cannot resolve. */
    public void requireLevel(double level) {
        if (!(level > 0 && level < 1)) {
            throw new InvalidInputException("an interval's level must be between 0 and 1, such as 0.9, not " + level);
        } else if (level > maxLevel()) {
            throw new InvalidInputException("this model's intervals are calibrated up to a level of "
                    + Math.floor(1000 * maxLevel() + 1e-9) / 1000 + ", not " + level
                    + (scores.length < MAX_SCORES ? ", as it had only " + scores.length + " held-out rows" : ""));
        }
    }

    /** A row's scale over that of an average row. */
    public double relativeScale(double[] features, double prediction) {
        return scale(features, prediction) / Math.exp(baseLogScale);
    }

    private int countNegative() {
        int found = Arrays.binarySearch(scores, 0f);
        return found < 0 ? -found - 1 : found;
    }

    private double scale(double[] features, double prediction) {
        double[] tested = Arrays.copyOf(features, features.length + 1);
        tested[features.length] = prediction;
        double[] logScale = {baseLogScale};
        for (ObliviousTree tree : trees) {
            tree.addTo(tested, logScale);
        }
        return Math.exp(logScale[0]);
    }
}
