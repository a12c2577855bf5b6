package org.cascade4j.internal.model.forecast;

import java.util.List;

/**
 * One term of a linear regression on a row's columns.
 *
 * @param low a value is held between this and {@code high}; both are the level of an indicator
 * @param centre what is taken from the term, so that it is 0 in an average row, and where the value is missing
 */
public record Regressor(int column, Form form, double low, double high, double centre, double coefficient) {
    /** What is made of the column's value. */
    public enum Form {
        VALUE,
        LOGARITHM,
        INDICATOR
    }

    public Regressor withCoefficient(double fitted) {
        return new Regressor(column, form, low, high, centre, fitted);
    }

    /** The term without its coefficient. */
    public double of(double value) {
        if (Double.isNaN(value)) {
            return 0;
        }
        double held = Math.max(low, Math.min(value, high));
        return switch (form) {
            case VALUE -> held - centre;
            case LOGARITHM -> Math.log(held) - centre;
            case INDICATOR -> value < 0 ? 0 : (value == low ? 1 : 0) - centre;
        };
    }

    public static double effect(List<Regressor> terms, double[] row) {
        double effect = 0;
        for (Regressor term : terms) {
            effect += term.coefficient * term.of(row[term.column]);
        }
        return effect;
    }
}
