package org.cascade4j.internal.boosting;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Direction;

/**
 * Makes an oblivious tree monotone by isotonic regression of its leaves. Raising a feature only turns its tests from failed to
 * passed, so it is enough to order each two leaves that differ in constrained tests alone.
 */
public final class MonotoneLeaves {
    private static final int MAX_SWEEPS = 50;

    /** The sweeps end when none moves a value by this share of the first sweep's largest move. */
    private static final double TOLERANCE = 1e-3;

    private MonotoneLeaves() {}

    /**
     * The values that keep the tests' directions and are nearest to these, by weighted squares.
     *
     * @param tests the direction of each test's feature. Test d sets bit d of a leaf
     * @param values one for each leaf
     * @param weights positive, one for each leaf
     */
    public static double[] project(List<Direction> tests, double[] values, double[] weights) {
        int[] pairs = orderedPairs(tests);
        double[] projected = values.clone();
        approach(pairs, projected, weights);
        // The sweeps only converge to the order, and this makes it exact.
        for (int at = 0; at < pairs.length; at += 2) {
            projected[pairs[at + 1]] = Math.max(projected[pairs[at + 1]], projected[pairs[at]]);
        }
        return projected;
    }

    /** Each leaf that must not be above another, and then that other. A leaf's pairs as the higher come before those as the lower. */
    private static int[] orderedPairs(List<Direction> tests) {
        int constrained = 0;
        int reversed = 0;
        for (int test = 0; test < tests.size(); test++) {
            constrained |= tests.get(test).isConstrained() ? 1 << test : 0;
            reversed |= tests.get(test) == Direction.DECREASING ? 1 << test : 0;
        }
        IntStream.Builder pairs = IntStream.builder();
        for (int high = 0; high < 1 << tests.size(); high++) {
            int passed = high & constrained;
            for (int failed = passed; failed > 0; failed = (failed - 1) & passed) {
                pairs.add(high ^ failed ^ reversed).add(high ^ reversed);
            }
        }
        return pairs.build().toArray();
    }

    /** Coordinate ascent on the dual problem: each pair in turn is pooled, or given back what it no longer needs. */
    private static void approach(int[] pairs, double[] values, double[] weights) {
        double[] multipliers = new double[pairs.length / 2];
        double first = 0;
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            double largest = 0;
            for (int pair = 0; pair < multipliers.length; pair++) {
                int low = pairs[2 * pair];
                int high = pairs[2 * pair + 1];
                double give = 1 / weights[low] + 1 / weights[high];
                double change = Math.max(-multipliers[pair], (values[low] - values[high]) / give);
                multipliers[pair] += change;
                values[low] -= change / weights[low];
                values[high] += change / weights[high];
                largest = Math.max(largest, Math.abs(change) * give);
            }
            first = sweep == 0 ? largest : first;
            if (largest <= TOLERANCE * first) {
                return;
            }
        }
    }
}
