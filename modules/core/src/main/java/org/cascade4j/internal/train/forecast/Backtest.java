package org.cascade4j.internal.train.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.forecast.BacktestErrors;
import org.cascade4j.internal.model.forecast.DistributionShift;
import org.cascade4j.internal.train.interval.HeldOut;
import org.cascade4j.internal.util.Moments;
import org.jspecify.annotations.Nullable;

/**
 * Rows that were held out as new rows will differ, with the predictions of a model that was trained without them.
 *
 * @param column the time or the ID by which they were held out
 * @param cut the latest time that was trained on; NaN for a backtest on unseen IDs
 * @param usualErrors for each target of values, that model's mean absolute error on rows like its own; empty if it is not known
 */
public record Backtest(int column, double cut, HeldOut heldOut, List<Double> usualErrors) {
    /** The horizon is measured in this share of the backtest's period. */
    private static final double STEP_SHARE = 0.05;

    private static final List<Double> LEVEL_POWERS = List.of(0.0, 0.5, 1.0);

    /** A power of the prediction must fit better by this many nats a row; where the outputs are logarithms, it may be as much worse. */
    private static final double HANDICAP = 0.01;

    public boolean isByTime() {
        return !Double.isNaN(cut);
    }

    Backtest withPredictions(List<double[]> predictions) {
        return new Backtest(
                column,
                cut,
                new HeldOut(heldOut.rows(), predictions, heldOut.models(), false, false, false),
                usualErrors);
    }

    /** The mean absolute error of each target of values. */
    public static List<Double> meanErrors(@Nullable HeldOut rows) {
        if (rows == null || !rows.rows().classes().isEmpty()) {
            return List.of();
        }
        double[][] actual = rows.rows().rows().targetColumns();
        return IntStream.range(0, actual.length)
                .mapToObj(target -> Moments.of(
                                actual[target].length,
                                row -> Math.abs(
                                        actual[target][row] - rows.predictions().get(row)[target]),
                                rows.rows().rows()::weight)
                        .mean())
                .toList();
    }

    /**
     * What calibrates a finished model's intervals for such rows.
     *
     * @param end the latest time that the model has learned
     * @param modelErrors its own usual errors, which are smaller than those of the backtest's lighter model
     */
    public DistributionShift toShift(TrainedModel model, double end, List<Double> modelErrors) {
        Rows rows = heldOut.rows().rows();
        Chunk all = rows.chunk(IntStream.range(0, rows.size()).toArray());
        double step = isByTime()
                ? STEP_SHARE * (Arrays.stream(all.inputColumns()[column]).max().orElseThrow() - cut)
                : 1;
        DistributionShift own = new DistributionShift(column, cut, step, List.of(), List.of());
        List<Double> shiftedErrors = meanErrors(heldOut);
        List<BacktestErrors> errors = new ArrayList<>();
        List<Double> levelPowers = new ArrayList<>();
        for (int target = 0; target < rows.targets(); target++) {
            Scaled best = bestScaled(model, all, own, end, target);
            levelPowers.add(best.levelPower());
            errors.add(
                    usualErrors.isEmpty() || modelErrors.isEmpty()
                            ? best.errors()
                            : best.errors()
                                    .times(shareLeft(
                                            shiftedErrors.get(target),
                                            usualErrors.get(target),
                                            modelErrors.get(target))));
        }
        return new DistributionShift(column, isByTime() ? end : Double.NaN, step, errors, levelPowers);
    }

    private record Scaled(double levelPower, BacktestErrors errors, double loss) {}

    /** The training rows' scale is flat past their range, so a target that grows may be served better by a power of its prediction. */
    private Scaled bestScaled(TrainedModel model, Chunk rows, DistributionShift own, double end, int target) {
        double[] predictions =
                heldOut.predictions().stream().mapToDouble(each -> each[target]).toArray();
        List<Double> powers =
                Arrays.stream(predictions).allMatch(prediction -> prediction > 0) ? LEVEL_POWERS : List.of(0.0);
        List<ErrorGrowth> growths =
                Stream.generate(ErrorGrowth::new).limit(powers.size()).toList();
        double[] row = new double[rows.inputs()];
        double[] actual = new double[rows.targets()];
        for (int i = 0; i < rows.size(); i++) {
            rows.read(i, row, actual);
            double steps = own.stepsOf(row);
            // The scale of a later row is that of the latest date.
            row[column] = isByTime() ? end : row[column];
            double usual =
                    model.intervals().get(target).relativeScale(model.cascade().encode(row), predictions[i]);
            for (int k = 0; k < powers.size(); k++) {
                growths.get(k)
                        .add(
                                actual[target] - predictions[i],
                                DistributionShift.scale(powers.get(k), predictions[i], usual),
                                steps,
                                rows.weight(i));
            }
        }
        double handicap = model.cascade().targets().link() == TargetCoding.Link.IDENTITY ? HANDICAP : -HANDICAP;
        return Parallel.map(powers.size(), k -> {
                    BacktestErrors errors = growths.get(k).fit();
                    return new Scaled(
                            powers.get(k), errors, growths.get(k).loss(errors.power()) + (k > 0 ? handicap : 0));
                })
                .stream()
                .min(Comparator.comparingDouble(Scaled::loss))
                .orElseThrow();
    }

    /** Of the shifted error, once the variance by which the lighter model is worse everywhere is taken out. */
    private static double shareLeft(double shifted, double light, double full) {
        return full < light && shifted > 0
                ? Math.sqrt(
                        Math.max(1 - (light * light - full * full) / shifted / shifted, full * full / light / light))
                : 1;
    }
}
