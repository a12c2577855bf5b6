package org.cascade4j.internal.train.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Topology;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DepthPenaltyTest {
    /** With 2 inputs, 1 output and a layer of 4, a sibling has 4 weights and a descendant 8. */
    @ParameterizedTest
    @CsvSource({
        "sdcc, auto, 2, 0, 1",
        "sdcc, auto, 2, 4, 0.43528",
        "sdcc, auto, 2, 40, 0.2",
        "sdcc, auto, 60, 4, 0.8",
        "sdcc, 0.5, 2, 4, 0.5",
        "cascor, auto, 2, 4, 1"
    })
    void lambdaFallsWithADescendantsFurtherWeightsUnlessItIsGiven(
            String algorithm, String lambda, int inputs, int width, double expected) {
        Settings settings = Settings.defaults().with("algorithm", algorithm).with("lambda", lambda);
        assertThat(DepthPenalty.lambda(settings, new Topology(inputs, width == 0 ? List.of() : List.of(width), 1)))
                .isCloseTo(expected, within(1e-5));
    }
}
