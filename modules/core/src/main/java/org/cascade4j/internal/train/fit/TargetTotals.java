package org.cascade4j.internal.train.fit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.plan.FeatureRows;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.plan.TargetBounds;
import org.cascade4j.internal.util.Moments;

/**
 * Finds what the outputs' biases lack for the predictions to add up to the targets. Training stops short of that: it ends
 * early, holds rows out, and holds unexplained extremes in.
 */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings("serial")
final class TargetTotals {
    /** Enough rows are predicted for the targets' mean to have at most this standard error, as a share of it. */
    private static final double TOLERANCE = 0.007;

    private static final int MIN_ROWS = 4000;

    /** A total of positive and negative targets may be near 0, which no number of rows would reach within a share. */
    private static final int MAX_ROWS_OF_BOTH_SIGNS = 20_000;

    private TargetTotals() {}

    /** One target's weighted totals: within its bounds, as predicted, and of what lies past its bounds. */
    private record Totals(double weight, double actual, double predicted, double excess) implements Serializable {
        Totals plus(Totals other) {
            return new Totals(
                    weight + other.weight, actual + other.actual, predicted + other.predicted, excess + other.excess);
        }

        double lacking(TargetCoding.Link link) {
            if (link == TargetCoding.Link.IDENTITY) {
                return (actual + excess - predicted) / weight;
            }
            return actual > 0 && predicted > 0 ? Math.log(actual / predicted) : 0;
        }
    }

    /** What to add to each output's sum. */
    static double[] offsets(Cascade model, Splits given, TargetBounds bounds, Predictions predictions) {
        Splits.Sharded sharded = given.sharded();
        int parts = sharded == null ? 1 : sharded.shards().count();
        Totals[] totals = sharded == null
                ? totals(model, given.learnable(), parts, bounds, predictions)
                : sharded.shards()
                        .reduce(
                                (shard, own) -> totals(model, own.learnable(), parts, bounds, Predictions.EXACT),
                                TargetTotals::add);
        TargetCoding coding = model.targets();
        return IntStream.range(0, totals.length)
                .mapToDouble(target -> totals[target].lacking(coding.link())
                        / coding.scales().get(target).divisor())
                .toArray();
    }

    /** The totals of one of so many parts of a table. The excess is summed over all its rows, the rest over a sample. */
    private static Totals[] totals(
            Cascade model, Dataset part, int parts, TargetBounds bounds, Predictions predictions) {
        Rows rows = sample(part.rows(), parts, bounds);
        double[] sums = predictions.flatSums(
                model, new FeatureRows(rows, model.preprocessor().encoders()));
        int outputs = model.targets().outputs();
        double[] actual = new double[outputs];
        double[] predicted = new double[outputs];
        double[] values = new double[rows.inputs()];
        double[] targets = new double[outputs];
        int exposure = part.columns().indexOf(ColumnSpec.EXPOSURE);
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, values, targets);
            double[] prediction = model.targets()
                    .decode(
                            Arrays.copyOfRange(sums, row * outputs, (row + 1) * outputs),
                            exposure < 0 ? 1 : values[exposure]);
            for (int target = 0; target < outputs; target++) {
                actual[target] += rows.weight(row) * bounds.clamp(target, targets[target]);
                predicted[target] += rows.weight(row) * prediction[target];
            }
        }
        double weight = part.rows().totalWeight();
        double scale = rows.size() == 0 ? 0 : weight / rows.totalWeight();
        double[] excess = excess(part.rows(), bounds);
        return IntStream.range(0, outputs)
                .mapToObj(
                        target -> new Totals(weight, scale * actual[target], scale * predicted[target], excess[target]))
                .toArray(Totals[]::new);
    }

    private static double[] excess(Rows rows, TargetBounds bounds) {
        double[] totals = new double[rows.targets()];
        double[][] targets = bounds.holdAnyIn() ? rows.targetColumns() : new double[0][];
        for (int target = 0; target < targets.length; target++) {
            for (int row = 0; row < rows.size(); row++) {
                totals[target] += rows.weight(row) * bounds.excess(target, targets[target][row]);
            }
        }
        return totals;
    }

    private static Totals[] add(Totals[] earlier, Totals[] later) {
        Arrays.setAll(earlier, target -> earlier[target].plus(later[target]));
        return earlier;
    }

    private static Rows sample(Rows rows, int parts, TargetBounds bounds) {
        double wanted = MIN_ROWS;
        double[][] targets = rows.targetColumns();
        for (int target = 0; target < targets.length; target++) {
            Moments moments = new Moments();
            for (int row = 0; row < rows.size(); row++) {
                moments.add(bounds.clamp(target, targets[target][row]), rows.weight(row));
            }
            double needed = Math.pow(moments.deviation() / moments.mean() / TOLERANCE, 2);
            wanted = Math.max(
                    wanted, moments.min() < 0 && moments.max() > 0 ? Math.min(needed, MAX_ROWS_OF_BOTH_SIGNS) : needed);
        }
        return new SelectedRows(rows, SelectedRows.draw(rows.size(), wanted / parts / rows.size(), 0));
    }
}
