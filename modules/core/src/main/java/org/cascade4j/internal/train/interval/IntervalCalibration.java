package org.cascade4j.internal.train.interval;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.ConformalIntervals;

/** Fits {@link ConformalIntervals} to the errors of held-out rows. */
public final class IntervalCalibration {
    /** An extreme value that this share of the rows has is taken for a limit, like the ends of a rating scale. */
    private static final double MIN_SHARE_AT_LIMIT = 0.02;

    private static final int MIN_ROWS_AT_LIMIT = 10;

    private IntervalCalibration() {}

    /** One for each regression target. None for classes, or for fewer than {@link ConformalIntervals#MIN_ROWS} held-out rows. */
    public static List<ConformalIntervals> fit(Cascade model, HeldOut heldOut, long seed, int threads) {
        if (!model.classes().isEmpty() || heldOut.rows().size() < ConformalIntervals.MIN_ROWS) {
            return List.of();
        }
        return IntStream.range(0, heldOut.rows().rows().targets())
                .mapToObj(target -> fit(new HeldOutErrors(model, heldOut, target, seed), seed, threads))
                .toList();
    }

    private static ConformalIntervals fit(HeldOutErrors errors, long seed, int threads) {
        ErrorScale scale = ErrorScale.fit(errors, seed, threads);
        double[] scores = new double[errors.size()];
        Arrays.setAll(scores, row -> errors.error(row) / Math.exp(scale.outOfFoldLogScales()[row]));
        double[] targets = errors.actualValues();
        double min = Arrays.stream(targets).min().orElseThrow();
        double max = Arrays.stream(targets).max().orElseThrow();
        return new ConformalIntervals(
                scale.baseLogScale(),
                scale.trees(),
                evenQuantiles(scores, errors),
                isLimit(min, targets) ? min : min >= 0 ? 0 : Double.NEGATIVE_INFINITY,
                isLimit(max, targets) ? max : Double.POSITIVE_INFINITY);
    }

    private static boolean isLimit(double extreme, double[] targets) {
        return Arrays.stream(targets).filter(target -> target == extreme).count()
                >= Math.max(MIN_ROWS_AT_LIMIT, MIN_SHARE_AT_LIMIT * targets.length);
    }

    /** With equal weights and few rows, these are the sorted scores themselves. */
    private static float[] evenQuantiles(double[] scores, Rows rows) {
        int[] order = IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> scores[row]))
                .mapToInt(Integer::intValue)
                .toArray();
        float[] quantiles = new float[Math.min(scores.length, ConformalIntervals.MAX_SCORES)];
        double step = rows.totalWeight() / (quantiles.length + 1);
        double passed = 0;
        for (int quantile = 0, next = 0; quantile < quantiles.length; quantile++) {
            while (next < order.length && passed < (quantile + 1) * step) {
                passed += rows.weight(order[next++]);
            }
            quantiles[quantile] = (float) scores[order[next - 1]];
        }
        return quantiles;
    }
}
