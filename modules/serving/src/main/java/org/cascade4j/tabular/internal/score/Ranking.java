package org.cascade4j.tabular.internal.score;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.tabular.metrics.OperatingPoint;

/** How one class's probability ranks its own rows, the positives, against the others. Both must have some weight. */
final class Ranking {
    /** The curve has a point whenever recall or the false positive rate has risen by this much. */
    private static final double CURVE_STEP = 0.005;

    private final double positiveWeight;
    private final double negativeWeight;
    private final WeightedScores.Sorted positives;
    private final WeightedScores.Sorted negatives;
    private final List<OperatingPoint> curve = new ArrayList<>();
    private double auc;
    private double averagePrecision;

    Ranking(WeightedScores.Sorted positives, WeightedScores.Sorted negatives) {
        this.positives = positives;
        this.negatives = negatives;
        positiveWeight = positives.weightFrom(0);
        negativeWeight = negatives.weightFrom(0);
        sweep();
    }

    /** Lowers the threshold through every distinct score. Ties make a diagonal step, so they count half in the AUC. */
    private void sweep() {
        int positive = positives.size();
        int negative = negatives.size();
        double hitsBefore = 0;
        double alarmsBefore = 0;
        double drawn = Double.NEGATIVE_INFINITY;
        while (positive > 0 || negative > 0) {
            double threshold = Math.max(below(positives, positive), below(negatives, negative));
            while (below(positives, positive) == threshold) {
                positive--;
            }
            while (below(negatives, negative) == threshold) {
                negative--;
            }
            double hits = positives.weightFrom(positive);
            double alarms = negatives.weightFrom(negative);
            auc += (alarms - alarmsBefore) * (hits + hitsBefore) / 2;
            averagePrecision += (hits - hitsBefore) * hits / (hits + alarms);
            double travelled = hits / positiveWeight + alarms / negativeWeight;
            if (travelled - drawn >= CURVE_STEP || positive + negative == 0) {
                curve.add(point(threshold, hits, alarms));
                drawn = travelled;
            }
            hitsBefore = hits;
            alarmsBefore = alarms;
        }
        auc /= positiveWeight * negativeWeight;
        averagePrecision /= positiveWeight;
    }

    private static double below(WeightedScores.Sorted scores, int position) {
        return position == 0 ? Double.NEGATIVE_INFINITY : scores.score(position - 1);
    }

    private OperatingPoint point(double threshold, double hits, double alarms) {
        double total = positiveWeight + negativeWeight;
        double flagged = hits + alarms;
        return new OperatingPoint(
                threshold,
                flagged / total,
                flagged > 0 ? hits / flagged : null,
                hits / positiveWeight,
                alarms / negativeWeight,
                2 * hits / (flagged + positiveWeight),
                flagged > 0 ? hits / flagged * total / positiveWeight : null);
    }

    OperatingPoint at(double threshold) {
        return point(threshold, positives.weightAtOrAbove(threshold), negatives.weightAtOrAbove(threshold));
    }

    double auc() {
        return auc;
    }

    double averagePrecision() {
        return averagePrecision;
    }

    List<OperatingPoint> curve() {
        return curve;
    }
}
