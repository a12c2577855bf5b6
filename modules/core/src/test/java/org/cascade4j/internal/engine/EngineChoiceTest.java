package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.Workload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineChoiceTest {
    private static EngineChoice choose(Engine wanted, long rows, String working) {
        return EngineChoice.of(
                wanted,
                new Workload(Workload.Kind.STAGES, rows, new Topology(20, List.of(), 1), 16, 1, Precision.FLOAT32),
                engine -> working.contains(engine.name()) ? Optional.empty() : Optional.of("no " + engine),
                true);
    }

    @ParameterizedTest
    @CsvSource({
        "1000, CPU ND4J CUDA, CPU, the job is too small to gain",
        "1000000, CPU ND4J CUDA, CUDA,",
        "1000000, CPU ND4J, CPU, no CUDA",
        "1000, ND4J CUDA, CUDA,",
        "1000, ND4J, ND4J, no CUDA"
    })
    void autoTakesNd4jOnlyWhenNothingElseRuns(long rows, String working, Engine expected, String why) {
        assertThat(choose(Engine.AUTO, rows, working)).isEqualTo(new EngineChoice(expected, why));
    }

    @Test
    void anEngineThatWasAskedForAndCannotRunIsAnError() {
        assertThatThrownBy(() -> choose(Engine.CUDA, 1000, "CPU"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("the cuda engine cannot run: no CUDA");
    }
}
