package org.cascade4j.internal.train.growth;

import org.cascade4j.Setting;
import org.cascade4j.Settings;

/** Ends a phase when its measure has not changed significantly, either way, for a number of epochs. */
final class Stagnation {
    private final double threshold;
    private final int patience;
    private final int min;
    private final int limit;
    private int epoch;
    private double reference;
    private long deadline = Long.MAX_VALUE;

    Stagnation(double threshold, Settings settings) {
        this.threshold = threshold;
        patience = settings.get(Setting.PATIENCE);
        min = settings.get(Setting.MIN_EPOCHS);
        limit = settings.get(Setting.MAX_EPOCHS);
    }

    /** Takes an epoch's measure. There is no deadline before the first significant change. */
    boolean reached(double measure) {
        if (++epoch == 1) {
            reference = measure;
        } else if (Math.abs(measure - reference) > threshold * Math.abs(reference)) {
            reference = measure;
            deadline = (long) epoch + patience;
        }
        return (epoch >= deadline && epoch >= min) || epoch >= limit;
    }
}
