package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.diagnostics.Diagnostics;
import org.cascade4j.internal.engine.BatchSample;
import org.cascade4j.internal.engine.EngineSession;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.GeneratedRows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.Workload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a run does about a card that computes wrongly, fails, or runs out of memory. */
@StandIn.Required
class UnreliableCardTest {
    private static final Objective OBJECTIVE = new Objective(Output.SOFTMAX, 0);
    private static final Topology START = new Topology(20, List.of(), 2);

    private final RecordedRun monitor = new RecordedRun(Algorithm.AUTO, Engine.AUTO);

    private EngineSession session(Engine wanted, Workload.Kind kind, int rows) {
        return new EngineSession(
                Settings.defaults().with(Setting.ENGINE, wanted).with(Setting.THREADS, 1),
                new Workload(kind, rows, START, 16, 1, Precision.FLOAT32),
                new GeneratedRows(rows, START),
                OBJECTIVE,
                monitor);
    }

    @ParameterizedTest
    @CsvSource({
        "1000, CPU, 'Engine: cpu (not cuda: the job is too small'",
        "1000000, CUDA, 'Engine: cuda on the CPU stand-in, products by libcublas.so.12'",
        "100000000, CPU, 'Engine: cpu (not cuda: the job needs 10.'"
    })
    void autoTakesTheGpuForALargeJobThatFits(int rows, Engine expected, String line) {
        assertThat(session(Engine.AUTO, Workload.Kind.STAGES, rows).engine()).isEqualTo(expected);
        assertThat(monitor.engineLines).singleElement().asString().startsWith(line);
        assertThat(monitor.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "STAGES, update.cu, 1",
        "STAGES, common.cuh, 0",
        "CANDIDATES, candidates.cu, 0",
        "WHOLE_NETWORK, network.cu, 1"
    })
    void aCardThatDiffersFromTheCpuIsNotUsed(Workload.Kind kind, String file, int nth) throws IOException {
        Object[] barrier = PlantedFaultTest.barriers().stream()
                .map(Arguments::get)
                .filter(place -> place[0].equals(file))
                .skip(nth)
                .findFirst()
                .orElseThrow();
        StandIn.removeBarrier(file, (int) barrier[1]);
        assertThat(session(Engine.AUTO, kind, 1_000_000).engine()).isEqualTo(Engine.CPU);
        assertThat(monitor.warnings).singleElement().asString().contains("failed its check", "on 384 rows");
        assertThatThrownBy(() -> session(Engine.CUDA, kind, 1_000_000))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("the cpu engine's");
    }

    @Test
    void aCardThatFailsDuringItsCheckIsNotUsedAndTheDoctorSaysWhy() {
        assertThat(Diagnostics.status(Engine.CUDA).available()).isTrue();
        StandIn.set("callsUntilFailure", 20);
        assertThat(session(Engine.AUTO, Workload.Kind.STAGES, 1_000_000).engine())
                .isEqualTo(Engine.CPU);
        assertThat(monitor.warnings).singleElement().asString().contains("CUDA error 999");
        assertThat(Diagnostics.status(Engine.CUDA).detail()).contains("CUDA error 999");
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "CASCOR", "CASPER"})
    void runningOutOfMemoryMidRunLosesNothing(Algorithm algorithm) {
        RecordedRun onCpu = new RecordedRun(algorithm, Engine.CPU).run(null);
        Diagnostics.status(Engine.CUDA);
        long used = StandIn.get("usedBytes");
        RecordedRun squeezed = new RecordedRun(algorithm, Engine.CUDA) {
            @Override
            public void sizeTrained(Checkpoint checkpoint) {
                super.sizeTrained(checkpoint);
                StandIn.set("memory", checkpoints.size() < 2 ? StandIn.get("memory") : 0);
            }
        }.run(null);
        assertThat(squeezed.warnings).singleElement().asString().contains("ran out of memory");
        assertThat(squeezed.checkpoints).hasSameSizeAs(onCpu.checkpoints);
        assertThat(squeezed.lastWeights()).containsExactly(onCpu.lastWeights(), within(1e-7));
        assertThat(squeezed.model().provenance().engine()).isEqualTo("cpu");
        assertThat(StandIn.get("usedBytes")).isEqualTo(used);
    }

    @Test
    void aStudentThatLeavesTheCardSaysSo() {
        long memory = StandIn.get("memory");
        RecordedRun squeezed = new RecordedRun(Algorithm.COMPACT, Engine.CUDA) {
            @Override
            public void working(String activity, double share) {
                if (warnings.isEmpty() && activity.startsWith("compacting: training")) {
                    StandIn.set("memory", 0);
                }
            }

            @Override
            public void warn(Warning warning) {
                super.warn(warning);
                StandIn.set("memory", memory);
            }
        }.with(Setting.MAX_UNITS, 0);

        assertThat(squeezed.run(null).warnings).anyMatch(warning -> warning.contains("ran out of memory"));
    }

    @Test
    void aStageThatRunsOutAfterItsFirstStepIsRepeatedOnTheCpu() {
        BatchSample sample = new BatchSample(40, 2, List.of(3), OBJECTIVE);
        EngineSession session = session(Engine.CUDA, Workload.Kind.STAGES, 40);
        double[] expected = keptAfterThreeSteps(
                Engines.openBatches(Engine.CPU, sample.rows(), OBJECTIVE, new EngineOptions(Precision.FLOAT32, 1)),
                sample,
                () -> {});
        // A graph takes memory too.
        assertThat(keptAfterThreeSteps(session.openBatches(sample.rows()), sample, () -> StandIn.set("memory", 0)))
                .containsExactly(expected);
        assertThat(session.engine()).isEqualTo(Engine.CPU);
    }

    private static double[] keptAfterThreeSteps(BatchRows rows, BatchSample sample, Runnable afterTheFirst) {
        try (rows;
                Stage stage = rows.startStage(sample.plan(3, 3, 16), sample.startingWeights(3), 1)) {
            stage.advance(1);
            stage.check();
            afterTheFirst.run();
            stage.advance(2);
            stage.check();
            return stage.keptWeights().get(2);
        }
    }
}
