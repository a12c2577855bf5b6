package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.Examples;
import org.cascade4j.Model;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Trainer;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.PassesContract;
import org.cascade4j.internal.engine.Sample;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.training.TrainingRun;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** The contract, and whole runs, on whichever driver the system finds: the stand-in under Maven, or a real one. */
class CudaPassesTest extends PassesContract {
    @Override
    protected Passes open(Rows rows, Objective objective, Precision precision, int threads) {
        return Engines.open(Engine.CUDA, rows, objective, precision, threads);
    }

    @ParameterizedTest
    @EnumSource(Algorithm.class)
    void aRunResumedFromTheCpuEndsLikeOneThatStayedThere(Algorithm algorithm) {
        Sample sample = new Sample(300, 3, 2, new Objective(Output.LINEAR, 0));
        Dataset data = new Dataset(sample.rows(), List.of());
        Settings settings = Settings.defaults()
                .with(Setting.ALGORITHM, algorithm)
                .with(Setting.PRECISION, Precision.FLOAT64)
                .with(Setting.MAX_EPOCHS, 12)
                .with(Setting.MEMBERS, 2)
                .with(Setting.MAX_UNITS, algorithm == Algorithm.AUTO ? 20 : 3);
        List<Checkpoint> onCpu = new ArrayList<>();
        List<Checkpoint> onGpu = new ArrayList<>();
        new TrainingRun(settings.with(Setting.ENGINE, Engine.CPU), onCpu::add, null).runWithHoldout(data);
        Cascade fitted = new TrainingRun(settings.with(Setting.ENGINE, Engine.CUDA), onGpu::add, onCpu.get(1))
                .runWithHoldout(data);
        assertThat(fitted.provenance().engine()).isEqualTo("cuda");
        assertThat(onGpu.get(onGpu.size() - 1).progress().current().network().weights())
                .containsExactly(
                        onCpu.get(onCpu.size() - 1)
                                .progress()
                                .current()
                                .network()
                                .weights(),
                        within(1e-7));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void bulkPredictionAgreesWithFloat64(int rows) {
        Nd4j.getRandom().setSeed(1);
        INDArray x = Nd4j.rand(200, 4);
        Model model = new Trainer(
                        Settings.defaults().with(Setting.MAX_UNITS, 20).with(Setting.MAX_EPOCHS, 20))
                .fit(Examples.classification(x, x.argMax(1)));
        INDArray unseen = Nd4j.rand(rows, 4);
        assertThat(model.predict(unseen, Engine.CUDA)
                        .sub(model.predict(unseen))
                        .amaxNumber()
                        .doubleValue())
                .isLessThan(1e-5);
    }
}
