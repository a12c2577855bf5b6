package org.cascade4j.internal.model.forecast;

import java.util.List;

/**
 * One way in which a row can be unlike the training rows, with the errors of rows that were held out in that way.
 *
 * @param after a row has shifted if its column is later than this; where it is NaN, if the column has an unseen level
 * @param step the time that counts as one step of the horizon
 * @param errors for each target
 * @param levelPowers for each target, the power of the prediction that scales its errors; 0 where the training rows' scale does
 */
public record DistributionShift(
        int column, double after, double step, List<BacktestErrors> errors, List<Double> levelPowers) {
    public DistributionShift {
        levelPowers = List.copyOf(levelPowers);
        if (levelPowers.size() != errors.size()) {
            throw new IllegalArgumentException("each target's errors need a scale");
        }
        errors = List.copyOf(errors);
    }

    /** The horizon, from 1 up; 0 for a row that has not shifted. */
    public double stepsOf(double[] row) {
        if (Double.isNaN(after)) {
            return row[column] >= 0 ? 0 : 1;
        }
        return row[column] > after ? 1 + (row[column] - after) / step : 0;
    }

    public DistributionShift movedTo(double time) {
        return new DistributionShift(column, time, step, errors, levelPowers);
    }

    /** The scale of a row's error: a power of its prediction, or else the usual one. */
    public static double scale(double levelPower, double prediction, double usual) {
        return levelPower == 0 ? usual : Math.pow(Math.abs(prediction), levelPower);
    }
}
