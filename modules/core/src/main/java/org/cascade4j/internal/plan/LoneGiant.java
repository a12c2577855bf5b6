package org.cascade4j.internal.plan;

import java.util.Optional;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.util.Moments;

/**
 * One row whose target is extreme because an input is, as a giant among small firms. No held-out row can vouch for it,
 * and training on it would drown the others. So it is held in like a mistake, and gets a step of its own.
 */
final class LoneGiant {
    private static final int SAMPLE_ROWS = 20_000;

    /** The other rows' targets follow the input at least this closely. */
    private static final double MIN_CORRELATION = 0.3;

    /** Their line expects at least this share of the giant's excess. */
    private static final double MIN_SHARE = 0.1;

    private LoneGiant() {}

    /** A step halfway to the row, in the first input that explains its excess. */
    static Optional<TargetBounds.Step> step(Dataset data, int row, int target, double[] targets, double excess) {
        int stride = targets.length / SAMPLE_ROWS + 1;
        int[] others = IntStream.range(0, targets.length)
                .filter(other -> other % stride == 0 && other != row)
                .toArray();
        double[][] columns = data.select(others).rows().inputColumns();
        double[][] own = data.select(new int[] {row}).rows().inputColumns();
        for (int column = 0; column < columns.length; column++) {
            if (data.columns().get(column).type() == ColumnSpec.Type.CATEGORY) {
                continue;
            }
            Moments x = new Moments();
            Moments y = new Moments();
            Moments products = new Moments();
            for (int i = 0; i < others.length; i++) {
                if (!Double.isNaN(columns[column][i])) {
                    x.add(columns[column][i], 1);
                    y.add(targets[others[i]], 1);
                    products.add(columns[column][i] * targets[others[i]], 1);
                }
            }
            double covariance = products.mean() - x.mean() * y.mean();
            double value = own[column][0];
            double expected = covariance / x.deviation() / x.deviation() * (value - x.mean());
            if (Math.abs(covariance) > MIN_CORRELATION * x.deviation() * y.deviation()
                    && expected / excess > MIN_SHARE
                    && data.columns().get(column).direction().allows(covariance)) {
                boolean above = value > x.mean();
                return Optional.of(new TargetBounds.Step(
                        target, column, (value + (above ? x.max() : x.min())) / 2, above, excess));
            }
        }
        return Optional.empty();
    }
}
