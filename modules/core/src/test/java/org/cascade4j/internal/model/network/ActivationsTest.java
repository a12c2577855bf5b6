package org.cascade4j.internal.model.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.cascade4j.Activation;
import org.junit.jupiter.api.Test;

class ActivationsTest {
    @Test
    void theSigmoidsAreWithinTheirStatedErrors() {
        double[] sums = new SplittableRandom(1).doubles(200_000, -45, 45).toArray();
        double[] many = sums.clone();
        Activations.apply(Activation.SIGMOID, many);
        double worstOfOne = 0;
        double worstOfMany = 0;
        for (int i = 0; i < sums.length; i++) {
            double exact = StrictMath.tanh(sums[i] / 2) / 2;
            worstOfOne = Math.max(worstOfOne, Math.abs(Activations.sigmoid(sums[i]) - exact));
            worstOfMany = Math.max(worstOfMany, Math.abs(many[i] - exact));
        }
        assertThat(worstOfOne).isLessThan(1e-15);
        assertThat(worstOfMany).isLessThan(1e-14);
    }

    @Test
    void theSigmoidKeepsNanAndFlattensInfinity() {
        assertThat(Activations.sigmoid(Double.NaN)).isNaN();
        assertThat(Activations.sigmoid(Double.NEGATIVE_INFINITY)).isEqualTo(-0.5);
        assertThat(Activations.sigmoid(38)).isEqualTo(StrictMath.tanh(19) / 2);
        assertThat(Activations.sigmoid(38.01)).isCloseTo(0.5, within(1e-16));
    }

    @Test
    void tanhIsTheLibrarys() {
        double[] sums = {-50, -2, -0.3, 0, 1e-3, 1, 17};
        double[] exact = Arrays.stream(sums).map(StrictMath::tanh).toArray();
        assertThat(Arrays.stream(sums)
                        .map(sum -> Activations.apply(Activation.TANH, sum))
                        .toArray())
                .containsExactly(exact, within(2e-15));
        Activations.apply(Activation.TANH, sums);
        assertThat(sums).containsExactly(exact, within(2e-14));
    }
}
