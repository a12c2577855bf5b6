package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.Examples;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Trainer;
import org.cascade4j.diagnostics.Diagnostics;
import org.cascade4j.internal.boosting.HostTreePass;
import org.cascade4j.internal.engine.NumericAssertions;
import org.cascade4j.spi.engine.TreePass;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Whole runs, on whichever driver the system finds. */
class CudaTrainingTest {
    @BeforeAll
    static void assumeADriver() {
        Accelerators.assumeADriver();
    }

    @ParameterizedTest
    @EnumSource(Algorithm.class)
    void aRunResumedFromTheCpuEndsLikeOneThatStayedThere(Algorithm algorithm) {
        RecordedRun onCpu = new RecordedRun(algorithm, Engine.CPU).run(null);
        RecordedRun onGpu = new RecordedRun(algorithm, Engine.CUDA).run(onCpu.checkpoints.get(1));
        assertThat(onGpu.model().provenance().engine()).isEqualTo("cuda");
        assertThat(onGpu.engineLines).singleElement().asString().startsWith("Engine: cuda on the ");
        assertThat(onGpu.checkpoints).isNotEmpty();
        assertThat(onGpu.lastWeights()).containsExactly(onCpu.lastWeights(), within(1e-7));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void bulkPredictionAgreesWithFloat64(int rows) {
        Nd4j.getRandom().setSeed(1);
        INDArray x = Nd4j.rand(200, 4);
        Model model = new Trainer(Settings.defaults()
                        .with(Setting.MAX_UNITS, 20)
                        .with(Setting.MAX_EPOCHS, 20)
                        .with(Setting.RULE_TREES, 0))
                .fit(Examples.classification(x, x.argMax(1)));
        INDArray unseen = Nd4j.rand(rows, 4);
        assertThat(model.predict(unseen, Engine.CUDA)
                        .sub(model.predict(unseen))
                        .amaxNumber()
                        .doubleValue())
                .isLessThan(1e-5);
    }

    @Test
    void boostedTreesAreThoseOfTheHost() {
        BoostedRun onGpu = new BoostedRun(Engine.CUDA);
        TreePass pass = onGpu.open();
        assertThat(pass).isNotInstanceOf(HostTreePass.class);
        NumericAssertions.assertClose(
                BoostedRun.boost(pass), BoostedRun.boost(new BoostedRun(Engine.CPU).open()), 1e-6);
        assertThat(onGpu.warnings).isEmpty();
    }

    @Test
    void theDoctorsCheckPasses() {
        assertThat(Diagnostics.check(Engine.CUDA, 6)).isNotEmpty().allSatisfy(check -> {
            assertThat(check.failure()).isNull();
            assertThat(check.seconds()).isPositive();
        });
    }
}
