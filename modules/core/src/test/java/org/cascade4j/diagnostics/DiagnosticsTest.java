package org.cascade4j.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.junit.jupiter.api.Test;

class DiagnosticsTest {
    @Test
    void aStatusNamesTheDeviceOrTheObstacle() {
        assertThat(Diagnostics.status(Engine.ND4J))
                .isEqualTo(new EngineStatus(
                        true, "on the CPU (not the GPU: ND4J's CUDA backend is not on the class path)"));
        assertThat(Diagnostics.status(Engine.CUDA).available()).isFalse();
        assertThatThrownBy(() -> Diagnostics.check(Engine.CUDA, 10))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("not built in");
    }

    @Test
    void theCpuEngineAgreesWithTheNd4jEngineToRounding() {
        assertThat(Diagnostics.check(Engine.CPU, 40)).hasSize(5).allSatisfy(check -> {
            assertThat(check.failure()).isNull();
            assertThat(check.difference()).isStrictlyBetween(0.0, 1e-2);
            assertThat(check.seconds()).isPositive();
        });
    }
}
