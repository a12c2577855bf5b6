package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.internal.util.Vectors;

/** Comparisons that the engines' contracts share. */
public final class NumericAssertions {
    private NumericAssertions() {}

    interface Differentiable {
        double value(double[] weights, double[] gradient);
    }

    /** Checks the slope along random directions, which involves every weight at once. */
    static void assertGradient(double[] weights, Differentiable function) {
        double[] gradient = new double[weights.length];
        function.value(weights, gradient);
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 3; trial++) {
            double[] direction = Vectors.uniform(weights.length, 1, random);
            double step = 1e-6;
            double[] ends = new double[2];
            for (int side = 0; side < 2; side++) {
                double[] moved = weights.clone();
                double distance = side == 0 ? -step : step;
                Arrays.setAll(moved, i -> weights[i] + distance * direction[i]);
                ends[side] = function.value(moved, new double[weights.length]);
            }
            double slope = IntStream.range(0, weights.length)
                    .mapToDouble(i -> gradient[i] * direction[i])
                    .sum();
            assertThat((ends[1] - ends[0]) / (2 * step)).isCloseTo(slope, within(1e-8 + 1e-5 * Math.abs(slope)));
        }
    }

    /** The tolerance is relative to the largest expected value, or to 0.01 if they are all smaller. */
    public static void assertClose(double[] actual, double[] expected, double tolerance) {
        double scale =
                Math.max(0.01, Arrays.stream(expected).map(Math::abs).max().orElseThrow());
        assertThat(actual).hasSameSizeAs(expected);
        for (int i = 0; i < expected.length; i++) {
            assertThat(actual[i]).isCloseTo(expected[i], within(tolerance * scale));
        }
    }
}
