package org.cascade4j.internal.train.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Topology;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DepthPenaltyTest {
    @ParameterizedTest
    @CsvSource({
        "sdcc, auto, 0, 1, 1",
        "sdcc, auto, 2, 1, 0.9",
        "sdcc, auto, 2, 3, 0.9",
        "sdcc, auto, 2, 0.25, 0.75",
        "sdcc, 0.5, 2, 0.25, 0.5",
        "cascor, auto, 2, 0.25, 1"
    })
    void lambdaFallsWithTheErrorUnlessItIsGiven(
            String algorithm, String lambda, int layers, double errorLeft, double expected) {
        Settings settings = Settings.defaults().with("algorithm", algorithm).with("lambda", lambda);
        assertThat(DepthPenalty.lambda(settings, new Topology(1, Collections.nCopies(layers, 1), 1), errorLeft))
                .isCloseTo(expected, within(1e-12));
    }
}
