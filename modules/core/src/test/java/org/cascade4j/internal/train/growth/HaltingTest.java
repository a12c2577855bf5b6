package org.cascade4j.internal.train.growth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import org.cascade4j.Algorithm;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.ErrorSums;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HaltingTest {
    private static int epochsUntilStagnant(IntToDoubleFunction measure) {
        Stagnation stagnation = new Stagnation(0.01, Settings.paper(Algorithm.CASCOR));
        int epoch = 1;
        while (!stagnation.reached(measure.applyAsDouble(epoch))) {
            epoch++;
        }
        return epoch;
    }

    @Test
    void aPhaseEndsTwelveEpochsAfterItsLastChangeEitherWay() {
        assertThat(epochsUntilStagnant(epoch -> epoch < 5 ? 100 : 90)).isEqualTo(17);
        assertThat(epochsUntilStagnant(epoch -> epoch < 5 ? 100 : 110)).isEqualTo(17);
    }

    @Test
    void aPhaseThatNeverChangesOrAlwaysDoesRunsToTheLimit() {
        assertThat(epochsUntilStagnant(epoch -> 100)).isEqualTo(200);
        assertThat(epochsUntilStagnant(epoch -> 100 + epoch % 2 * 10)).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({"false, 3000, 400, 81", "true, 3000, 400, 80", "false, 250, 250, 80"})
    void aStageEndsAtTheFirstCheckThatGainsUnderFivePercent(boolean keepBest, int limit, int epochs, double kept) {
        Iterator<Double> checks = List.of(100.0, 94.0, 80.0, 81.0, 1.0).iterator();
        Settings settings = Settings.paper(Algorithm.CASPER)
                .with(Setting.CHECK_INTERVAL, 100)
                .with(Setting.MAX_EPOCHS, limit)
                .with(Setting.KEEP_BEST_CHECK, keepBest);
        WorkCounter work = CasperTest.unlimitedWork();
        Network network = new Network(new Topology(1, List.of(), 1), Output.LINEAR, new double[2]);

        GrowthState size = new StageTrainer(settings, split(() -> 1, 7), split(checks::next, 1), work)
                .train(network, 2, new SplittableRandom(1));

        assertThat(work.epochs()).isEqualTo(epochs);
        assertThat(size.validationError()).isEqualTo(kept);
        assertThat(work.crossings()).isEqualTo(2L * 2 * 7 * epochs + 2L * ((epochs + 99) / 100));
    }

    private static NetworkRows split(DoubleSupplier squaredError, int rows) {
        Object pass = java.lang.reflect.Proxy.newProxyInstance(
                BatchPass.class.getClassLoader(),
                new Class<?>[] {BatchPass.class},
                (proxy, method, arguments) -> new ErrorSums(0, squaredError.getAsDouble(), 0));
        return new NetworkRows((BatchPass) pass, rows, rows, 1);
    }
}
