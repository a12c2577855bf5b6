package org.cascade4j.tabular;

/**
 * A prediction interval, in the target's units.
 *
 * @param lower the lower bound
 * @param upper the upper bound
 */
public record Interval(double lower, double upper) {
    /** Returns whether the value lies within the bounds, both included. */
    public boolean contains(double value) {
        return value >= lower && value <= upper;
    }
}
