package org.cascade4j.internal.model.forecast;

import java.util.Arrays;

/**
 * The absolute errors of a backtest, each over its row's scale and over its horizon to some power. They have no sign, since the next
 * period may drift the other way.
 *
 * @param sizes rising, and at least one. The array must not be changed
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record BacktestErrors(double power, double[] sizes) {
    public BacktestErrors {
        if (sizes.length == 0 || !(power >= 0)) {
            throw new IllegalArgumentException("intervals need some errors, which do not fall with the horizon");
        }
    }

    /** Half the width of an interval at this level, so many steps ahead. Past the largest error, the tail is exponential. */
    public double halfWidth(double level, double steps) {
        int rank = Math.max(1, (int) Math.ceil(level * (sizes.length + 1) - 1e-9));
        double size = rank <= sizes.length
                ? sizes[rank - 1]
                : sizes[sizes.length - 1] * -Math.log1p(-level) / Math.log(sizes.length + 1);
        return size * Math.pow(steps, power);
    }

    public BacktestErrors times(double factor) {
        return new BacktestErrors(
                power, Arrays.stream(sizes).map(size -> size * factor).toArray());
    }
}
