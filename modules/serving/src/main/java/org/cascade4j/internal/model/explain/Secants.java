package org.cascade4j.internal.model.explain;

import java.util.function.DoubleUnaryOperator;

/** The slope of the line through two points of a function. */
final class Secants {
    /** Points closer than this are moved apart, since rounding would decide their slope. */
    static final double MIN_DISTANCE = 1e-9;

    private Secants() {}

    static double slope(DoubleUnaryOperator function, double from, double to) {
        double end = Math.abs(to - from) > MIN_DISTANCE ? to : from + 1000 * MIN_DISTANCE * Math.max(1, Math.abs(from));
        return (function.applyAsDouble(end) - function.applyAsDouble(from)) / (end - from);
    }
}
