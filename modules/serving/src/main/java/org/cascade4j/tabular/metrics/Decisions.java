package org.cascade4j.tabular.metrics;

import java.util.List;

/**
 * The choice of a threshold for a target of two classes.
 *
 * @param positiveClass the class whose probability is compared with a threshold
 * @param thresholds a table of round thresholds, rising, with the one that was asked for among them
 * @param curve the points of the ROC and precision-recall curves, by falling threshold; at most about 400
 */
public record Decisions(String positiveClass, List<OperatingPoint> thresholds, List<OperatingPoint> curve) {
    /** Copies the lists. */
    public Decisions {
        thresholds = List.copyOf(thresholds);
        curve = List.copyOf(curve);
    }
}
