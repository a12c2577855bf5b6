package org.cascade4j.internal.train.forecast;

import java.util.stream.DoubleStream;

/** The median of some numbers. */
final class Medians {
    private Medians() {}

    /** Of the finite ones; NaN if there are none. */
    static double of(DoubleStream values) {
        double[] sorted = values.filter(Double::isFinite).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
