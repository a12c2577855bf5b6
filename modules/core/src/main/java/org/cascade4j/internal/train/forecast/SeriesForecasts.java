package org.cascade4j.internal.train.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.forecast.Forecaster;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.util.Quantiles;
import org.jspecify.annotations.Nullable;

/** Fits a table's series, and weighs their forecasts against the cascade's on a backtest. */
public final class SeriesForecasts {
    /** Series that were only inferred are dropped if their forecasts get less weight than this. */
    private static final double MIN_WEIGHT = 0.1;

    /** Where the table has no other columns, the cascade knows no more than the series do, and one period cannot outvote them. */
    private static final double MIN_WEIGHT_ALONE = 0.5;

    /** The errors that chose the smoothing's constants flatter it. Its intervals are widened by at most this, to hold a later period. */
    private static final double MAX_WIDENING = 1.5;

    private static final double CHECKED_LEVEL = 0.8;

    /** In choosing the weight, an error counts as at most this many usual ones. */
    private static final double MAX_ERRORS = 20;

    private SeriesForecasts() {}

    /** The forecasters, which may be none, and the backtest with their part in its predictions. */
    public record Result(
            List<Forecaster> forecasters, @Nullable Backtest backtest) {}

    /** The series of a table, if it has them; see {@link SeriesDetector#detect}. */
    public static Optional<SeriesLayout> detect(
            Dataset data, int timeColumn, double[] times, @Nullable List<Integer> given) {
        return SeriesDetector.detect(
                data,
                timeColumn,
                times,
                given == null
                        ? null
                        : given.stream()
                                .filter(column -> column != timeColumn)
                                .distinct()
                                .toList());
    }

    /** Without a backtest, the forecasts have all the weight if the table has no other columns, and otherwise half. */
    public static Result fit(
            Dataset data, SeriesLayout layout, double[] times, @Nullable Backtest backtest, boolean insisted) {
        List<Forecaster> forecasters = fit(upTo(layout.end(), data, times), layout);
        boolean alone = data.columns().size() == layout.keyColumns().size() + 1;
        List<Forecaster> earlier = backtest == null || forecasters.isEmpty()
                ? List.of()
                : fit(upTo(backtest.cut(), data, times), layout.endingAt(backtest.cut()));
        if (backtest == null || earlier.isEmpty()) {

            return new Result(
                    forecasters.stream()
                            .map(each -> each.blended(alone ? 1 : 0.5, 1))
                            .toList(),
                    backtest);
        }
        Rows rows = backtest.heldOut().rows().rows();
        Chunk later = rows.chunk(IntStream.range(0, rows.size()).toArray());
        List<double[]> predictions =
                backtest.heldOut().predictions().stream().map(double[]::clone).toList();
        List<Forecaster> weighted = new ArrayList<>();
        for (Forecaster own : earlier) {
            Forecaster blend = blend(own, later, predictions, weighted.size(), alone ? MIN_WEIGHT_ALONE : 0);
            weighted.add(forecasters.get(weighted.size()).blended(blend.weight(), blend.errorFactor()));
        }
        return insisted || weighted.stream().anyMatch(each -> each.weight() >= MIN_WEIGHT)
                ? new Result(weighted, backtest.withPredictions(predictions))
                : new Result(List.of(), backtest);
    }

    /** Also without the rows that have no time. */
    private static Dataset upTo(double end, Dataset data, double[] times) {
        return data.select(ParallelArrays.filter(data.size(), row -> times[row] <= end));
    }

    private static List<Forecaster> fit(Dataset data, SeriesLayout layout) {
        Panel panel = new Panel(data, layout);
        List<Forecaster> all = IntStream.range(0, data.rows().targets())
                .boxed()
                .flatMap(target -> SeriesFitter.fit(panel, layout, target).stream())
                .toList();
        return all.size() == data.rows().targets() ? all : List.of();
    }

    /** The forecaster with the weight of least squares, whose predictions replace the cascade's. */
    private static Forecaster blend(
            Forecaster alone, Chunk rows, List<double[]> predictions, int target, double minWeight) {
        double[][] columns = new double[rows.size()][rows.inputs()];
        IntStream.range(0, rows.size()).forEach(row -> rows.read(row, columns[row], new double[rows.targets()]));
        int[] continuing = IntStream.range(0, rows.size())
                .filter(row -> alone.continuedBy(columns[row]) != null)
                .toArray();
        double[] actual = rows.targetColumns()[target];
        double[] forecasts =
                Arrays.stream(columns).mapToDouble(row -> alone.predict(row, 0)).toArray();
        double limit = MAX_ERRORS
                * Medians.of(Arrays.stream(continuing).mapToDouble(row -> Math.abs(actual[row] - forecasts[row])));
        double products = 0;
        double squares = 0;
        for (int row : continuing) {
            double gap = forecasts[row] - predictions.get(row)[target];
            double error = actual[row] - predictions.get(row)[target];
            products += rows.weight(row)
                    * gap
                    * Math.max(Math.min(0, gap) - limit, Math.min(error, Math.max(0, gap) + limit));
            squares += rows.weight(row) * gap * gap;
        }
        Forecaster blend = alone.blended(squares > 0 ? Math.max(minWeight, Math.min(products / squares, 1)) : 1, 1);
        double ownErrors = 0;
        double blendErrors = 0;
        for (int row : continuing) {
            predictions.get(row)[target] =
                    blend.predict(columns[row], predictions.get(row)[target]);
            ownErrors += Math.abs(actual[row] - forecasts[row]);
            blendErrors += Math.abs(actual[row] - predictions.get(row)[target]);
        }
        double[] misses = Arrays.stream(continuing)
                .mapToDouble(row -> Math.abs(
                                alone.scale().apply(actual[row]) - alone.scale().apply(forecasts[row]))
                        / (alone.halfWidth(columns[row], CHECKED_LEVEL) + Double.MIN_NORMAL))
                .toArray();
        double widening = misses.length == 0 ? 1 : Quantiles.weighted(misses, row -> 1, CHECKED_LEVEL);
        return blend.blended(
                blend.weight(),
                Math.max(1, Math.min(widening, MAX_WIDENING)) * (ownErrors > 0 ? blendErrors / ownErrors : 1));
    }

    /** A saved model's series with a later table's rows, whose times and latest time are given. */
    public static List<Forecaster> update(List<Forecaster> saved, Dataset data, double[] times, double latest) {
        SeriesLayout before = saved.get(0).layout();
        SeriesLayout layout = before.endingAt(before.end()
                + before.spacing() * Math.max(0, Math.rint((latest - before.end()) / before.spacing())));
        Panel panel = new Panel(upTo(latest, data, times), layout);
        return IntStream.range(0, saved.size())
                .mapToObj(target -> SeriesFitter.update(saved.get(target), panel, layout, target))
                .toList();
    }
}
