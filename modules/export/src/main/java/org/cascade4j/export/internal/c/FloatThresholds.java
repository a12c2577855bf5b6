package org.cascade4j.export.internal.c;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.text.Dates;

/**
 * The floats that stand for a model's thresholds. A threshold is midway between two values of the training rows, so a new
 * row often has just that value, and the last bit of a double says which side it is on. Many values round to one float.
 * Each method keeps the likeliest of them on the side where the model has it.
 */
final class FloatThresholds {
    static final int SECONDS_PER_DAY = 86_400;

    private static final int DOUBLE_DIGITS = 15;

    private FloatThresholds() {}

    private static float keeping(float likeliest, boolean above) {
        return above && likeliest > -Float.MAX_VALUE ? Math.nextDown(likeliest) : likeliest;
    }

    /** The nearest finite float. */
    static float nearest(double value) {
        return (float) Math.max(-Float.MAX_VALUE, Math.min(value, Float.MAX_VALUE));
    }

    /** For a feature whose values are floats in the model too. */
    static float ofFloats(double threshold) {
        return keeping(nearest(threshold), nearest(threshold) > threshold);
    }

    /** For a number less an origin. The likeliest value is the shortest decimal. */
    static float ofDecimals(double threshold, double origin) {
        float nearest = nearest(threshold - origin);
        double likeliest = IntStream.rangeClosed(1, DOUBLE_DIGITS)
                .mapToDouble(digits -> BigDecimal.valueOf(threshold)
                        .round(new MathContext(digits))
                        .doubleValue())
                .filter(rounded -> nearest(rounded - origin) == nearest)
                .findFirst()
                .orElse(threshold);
        return keeping(nearest, likeliest > threshold);
    }

    /** For a date, less an origin in whole days. Its values are whole seconds. */
    static float ofDates(double threshold, double origin) {
        long seconds = Math.round(threshold * SECONDS_PER_DAY);
        return keeping(
                days(seconds - Math.round(origin) * SECONDS_PER_DAY),
                Dates.days(Instant.ofEpochSecond(seconds)) > threshold);
    }

    /** For a date's phase. Where the period is whole days, dates near the typical one round their time of day as that does. */
    static float ofPhases(double threshold, double period, double typicalDate) {
        long seconds = Math.round(threshold * SECONDS_PER_DAY);
        if (threshold < 0) {
            return ofFloats(threshold);
        } else if (period != Math.rint(period)) {
            return keeping(days(seconds), seconds - threshold * SECONDS_PER_DAY > 1e-3);
        }
        double start = period * Math.floor(typicalDate / period);
        return keeping(
                days(seconds),
                Dates.days(Instant.ofEpochSecond(Math.round(start) * SECONDS_PER_DAY + seconds)) - start > threshold);
    }

    /** As the C file computes it. */
    private static float days(long seconds) {
        long whole = seconds / SECONDS_PER_DAY;
        return (float) whole + (float) (seconds % SECONDS_PER_DAY) / SECONDS_PER_DAY;
    }
}
