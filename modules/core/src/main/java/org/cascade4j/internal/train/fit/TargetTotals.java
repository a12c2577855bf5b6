package org.cascade4j.internal.train.fit;

import java.util.Arrays;
import org.cascade4j.internal.data.ColumnSpec;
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

    /** What to add to each output's sum. Shards get only their extremes back, as a sample of them would add its own error. */
    static double[] offsets(Cascade model, Splits given, TargetBounds bounds, Predictions predictions) {
        TargetCoding coding = model.targets();
        Splits.Sharded sharded = given.sharded();
        double[] excess = sharded == null
                ? excess(given, bounds)
                : sharded.shards().reduce((shard, own) -> excess(own, bounds), TargetTotals::add);
        Rows rows = sharded == null ? sample(given.learnable().rows(), bounds) : SelectedRows.first(given.all(), 0);
        Rows features = new FeatureRows(rows, model.preprocessor().encoders());
        double[] sums = predictions.flatSums(model, features);
        double[] offsets = new double[coding.outputs()];
        double[] actual = new double[offsets.length];
        double[] predicted = new double[offsets.length];
        double[] values = new double[rows.inputs()];
        double[] targets = new double[offsets.length];
        int exposure = given.train().columns().indexOf(ColumnSpec.EXPOSURE);
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, values, targets);
            double[] prediction = coding.decode(
                    Arrays.copyOfRange(sums, row * offsets.length, (row + 1) * offsets.length),
                    exposure < 0 ? 1 : values[exposure]);
            for (int target = 0; target < offsets.length; target++) {
                actual[target] += rows.weight(row) * bounds.clamp(target, targets[target]);
                predicted[target] += rows.weight(row) * prediction[target];
            }
        }
        double weight = Math.max(rows.totalWeight(), Double.MIN_NORMAL);
        for (int target = 0; target < offsets.length; target++) {
            double lacking = coding.link() == TargetCoding.Link.IDENTITY
                    ? (actual[target] - predicted[target]) / weight + excess[target] / excess[offsets.length]
                    : actual[target] > 0 && predicted[target] > 0 ? Math.log(actual[target] / predicted[target]) : 0;
            offsets[target] = lacking / coding.scales().get(target).divisor();
        }
        return offsets;
    }

    /** The weighted total of what lies past each target's bounds, and last the rows' weight. */
    private static double[] excess(Splits splits, TargetBounds bounds) {
        Rows rows = splits.learnable().rows();
        double[] totals = new double[rows.targets() + 1];
        double[][] targets = bounds.holdAnyIn() ? rows.targetColumns() : new double[0][];
        for (int target = 0; target < targets.length; target++) {
            for (int row = 0; row < rows.size(); row++) {
                totals[target] += rows.weight(row) * bounds.excess(target, targets[target][row]);
            }
        }
        totals[rows.targets()] = rows.totalWeight();
        return totals;
    }

    private static double[] add(double[] earlier, double[] later) {
        Arrays.setAll(earlier, i -> earlier[i] + later[i]);
        return earlier;
    }

    private static Rows sample(Rows rows, TargetBounds bounds) {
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
        return new SelectedRows(rows, SelectedRows.draw(rows.size(), wanted / rows.size(), 0));
    }
}
