package org.cascade4j.internal.model.forecast;

import java.util.List;

/**
 * One series of one target. Its level, slope, noise and seasons are on its {@link Forecaster}'s scale. The arrays must not be changed.
 *
 * @param last the step of its latest value, at which the level holds
 * @param dampedSlope a further slope, which fades with the horizon
 * @param noise the mean change from one step to the next, without the seasons and effects
 * @param seasons the slots of each cycle in turn
 * @param values its recent history, one for each step up to the last; NaN in a gap
 * @param effects what the regressors added at each of those steps; empty if there are none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Series(
        int last,
        double level,
        double slope,
        double dampedSlope,
        double noise,
        double[] seasons,
        double[] values,
        double[] effects) {
    /** A damped slope falls by e in this share of the history's length. */
    private static final double DAMPING_SHARE = 0.3;

    public Series {
        if (values.length == 0 || (effects.length > 0 && effects.length != values.length)) {
            throw new IllegalArgumentException("a series needs values, and an effect for each or for none");
        }
    }

    /** What a damped slope of 1 has added after so many steps, where the history spans so many. */
    public static double damped(int horizon, int span) {
        return -DAMPING_SHARE * span * Math.expm1(-horizon / (DAMPING_SHARE * span));
    }

    /** Its level so many steps after its last. A slope goes on for no longer than the history's span. */
    public double levelAfter(int horizon, int span) {
        return level + slope * Math.min(horizon, span) + dampedSlope * damped(horizon, span);
    }

    public static double seasonAt(List<SeriesLayout.Cycle> cycles, double[] seasons, int step) {
        double sum = 0;
        int first = 0;
        for (SeriesLayout.Cycle cycle : cycles) {
            sum += seasons[first + cycle.slotOf(step)];
            first += cycle.slots();
        }
        return sum;
    }

    /** Its latest value a whole number of years before a later step, or else its last. */
    public double yearsBefore(int step, int stepsPerYear) {
        int back = Math.floorMod(last - step, stepsPerYear);
        for (long index = values.length - 1L - back; index >= 0; index -= stepsPerYear) {
            if (!Double.isNaN(values[(int) index])) {
                return values[(int) index];
            }
        }
        return values[values.length - 1];
    }
}
