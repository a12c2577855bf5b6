package org.cascade4j.internal.train.optimise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateRuleTest {
    /** The changes to one weight that starts at zero. */
    private static double[] steps(UpdateRule rule, double... gradients) {
        double[] weight = {0};
        return Arrays.stream(gradients)
                .map(gradient -> {
                    double before = weight[0];
                    rule.step(weight, new double[] {gradient});
                    return weight[0] - before;
                })
                .toArray();
    }

    private static Quickprop quickprop() {
        return new Quickprop(0.1, 2, 0, new double[1], new double[1]);
    }

    @ParameterizedTest
    @CsvSource({
        "5, -1.5", // The parabola's minimum, plus gradient descent.
        "9, -2.9", // The slope hardly fell: mu times the last step, plus gradient descent.
        "10, -3", // Equal slopes have no parabola.
        "-10, 0.5" // Past the minimum: back to it, with no gradient descent.
    })
    void quickpropsSecondStep(double slope, double step) {
        assertThat(steps(quickprop(), 10, slope)).containsExactly(new double[] {-1, step}, within(1e-12));
    }

    @Test
    void quickpropSurvivesEqualSlopesAfterAStepUphill() {
        Quickprop rule = new Quickprop(0.1, 2, 0, new double[] {1}, new double[] {3});
        assertThat(steps(rule, 3)).containsExactly(0);
    }

    @Test
    void quickpropsStepsStayWithinFloat32ThroughAWholePhase() {
        assertThat((float) Arrays.stream(steps(quickprop(), Vectors.filled(200, 1)))
                                .sum()
                        * 1e6f)
                .isFinite();
    }

    @Test
    void decayPullsTowardZero() {
        double[] weight = {2};
        new Quickprop(0.1, 2, 0.5, new double[1], new double[1]).step(weight, new double[1]);
        assertThat(weight[0]).isCloseTo(1.9, within(1e-12));
    }

    @Test
    void rpropGrowsThenHalvesAndWaits() {
        Rprop rule = new Rprop(new double[] {1}, 0, Rprop.Noise.NONE);
        assertThat(steps(rule, 3, 7, -1, -1, -1, 0))
                .containsExactly(new double[] {-1, -1.2, 0, 0.6, 0.72, 0}, within(1e-12));
    }

    @Test
    void rpropsStepIsCapped() {
        assertThat(steps(new Rprop(new double[] {45}, 0, Rprop.Noise.NONE), 1, 1))
                .containsExactly(-45, -50);
    }

    @Test
    void casperStepsByRegionAndAddsNoiseOnlyIntoTheNewestUnit() {
        Topology topology = new Topology(1, List.of(1, 1), 1);
        Sarprop rule = new Sarprop(topology, 0, new SplittableRandom(1));
        double[] weights = new double[9];
        double[] first = {0.001, 0.001, 0.2, 0.2, 0.2, 0.001, 0.001, 0.001, 0.005};
        rule.step(weights, Vectors.filled(9, -1));
        assertThat(weights).containsExactly(first);

        rule.step(weights, Vectors.filled(9, 1));
        rule.step(weights, Vectors.filled(9, 1));
        SplittableRandom same = new SplittableRandom(1);
        for (int i = 0; i < 9; i++) {
            double noise = first[i] == 0.2 ? 0.8 * same.nextDouble() * Math.pow(2, -0.02) : 0;
            assertThat(weights[i]).isCloseTo(first[i] / 2 - noise, within(1e-12));
        }
    }

    @Test
    void caspersPenaltyHasTheSlopeOfACube() {
        // λ·w·|w| is 0.9 at w = 3, so it outweighs the first gradient and not the second.
        double[] weights = {3, 3};
        new Sarprop(new Topology(1, List.of(), 1), 0.1, new SplittableRandom(1))
                .step(weights, new double[] {-0.89, -0.91});
        assertThat(weights).containsExactly(new double[] {2.8, 3.2}, within(1e-12));
    }
}
