package org.cascade4j.internal.model.forecast;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model does with rows that lie beyond its training rows. A row is one number for each column.
 *
 * @param trends those that the network's last inputs carry, in their order
 * @param forecasters one for each target, or none
 */
public record Extrapolation(List<Trend> trends, List<DistributionShift> shifts, List<Forecaster> forecasters) {
    public static final Extrapolation NONE = new Extrapolation(List.of(), List.of(), List.of());

    public Extrapolation {
        trends = List.copyOf(trends);
        shifts = List.copyOf(shifts);
        forecasters = List.copyOf(forecasters);
    }

    /** Turns the cascade's predictions for a row into the model's, in place, and returns them. */
    public double[] forecast(double[] row, double[] predictions) {
        for (int target = 0; target < forecasters.size(); target++) {
            predictions[target] = forecasters.get(target).predict(row, predictions[target]);
        }
        return predictions;
    }

    /**
     * The bounds of an interval for a row that is unlike the training rows; null for one that is like them.
     *
     * @param scale how large the row's error would be among the training rows, over that of an average one
     */
    public double @Nullable [] bounds(double[] row, int target, double prediction, double level, double scale) {
        if (!forecasters.isEmpty() && forecasters.get(target).continuedBy(row) != null) {
            return forecasters.get(target).bounds(row, prediction, level);
        }
        double half = shifts.stream()
                .filter(shift -> shift.stepsOf(row) > 0)
                .mapToDouble(
                        shift -> DistributionShift.scale(shift.levelPowers().get(target), prediction, scale)
                                * shift.errors().get(target).halfWidth(level, shift.stepsOf(row)))
                .max()
                .orElse(Double.NaN);
        return Double.isNaN(half) ? null : new double[] {prediction - half, prediction + half};
    }

    /** Whether it is made for so many columns and targets. */
    public boolean fits(int columns, int targets) {
        return trends.stream()
                        .allMatch(trend ->
                                trend.column() < columns && trend.slopes().size() == targets)
                && shifts.stream()
                        .allMatch(shift ->
                                shift.column() < columns && shift.errors().size() == targets)
                && (forecasters.isEmpty() || forecasters.size() == targets)
                && forecasters.stream()
                        .flatMap(each -> Stream.of(
                                List.of(each.layout().timeColumn()),
                                each.layout().keyColumns(),
                                each.regressors().stream()
                                        .map(Regressor::column)
                                        .toList()))
                        .flatMap(List::stream)
                        .allMatch(column -> column >= 0 && column < columns);
    }
}
