package org.cascade4j.internal.model.forecast;

/**
 * The scale on which series are smoothed: the target's own, or the logarithm of the target plus a shift.
 *
 * @param nonNegative whether the target is never below 0
 */
public record TargetScale(boolean logarithmic, double shift, boolean nonNegative) {
    private static final double MAX_LOGARITHM = 300;

    public double apply(double value) {
        return logarithmic ? Math.log(Math.max(value + shift, Double.MIN_NORMAL)) : value;
    }

    public double undo(double scaled) {
        double value = logarithmic ? Math.exp(Math.min(scaled, MAX_LOGARITHM)) - shift : scaled;
        return nonNegative ? Math.max(0, value) : value;
    }
}
