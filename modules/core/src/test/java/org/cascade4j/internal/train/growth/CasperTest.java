package org.cascade4j.internal.train.growth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.cascade4j.Algorithm;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** aCasper's decisions, on scripted validation errors. */
class CasperTest {
    private static final Topology EMPTY = new Topology(1, List.of(), 1);

    /** Answers each stage with the next error, and writes the stage's number, from 1, into the first weight. */
    private static final class Script implements Stages {
        final List<Integer> alphas = new ArrayList<>();
        final List<Double> startedFrom = new ArrayList<>();
        private final double[] errors;

        Script(double... errors) {
            this.errors = errors;
        }

        @Override
        public GrowthState train(Network network, int alpha, RandomGenerator random) {
            double[] weights = network.weights();
            startedFrom.add(weights[weights.length - network.topology().units()]);
            alphas.add(alpha);
            weights[weights.length - network.topology().units()] = alphas.size();
            return new GrowthState(
                    network.withWeights(weights),
                    0,
                    errors[alphas.size() - 1],
                    errors[alphas.size() - 1],
                    1 / Math.pow(10, alpha),
                    false,
                    Map.of());
        }
    }

    static WorkCounter unlimitedWork() {
        TargetCoding targets = new TargetCoding(List.of(Scale.NONE), List.of(), Output.LINEAR);
        return new WorkCounter(
                Settings.defaults(), 0, Monitor.NONE, new LossMeasure(new Objective(Output.LINEAR, 0), targets, 1));
    }

    private static GrowthLoop.Result grow(Settings settings, Script script) {
        Settings linear = settings.with(Setting.OUTPUT, Output.LINEAR);
        return new GrowthLoop(new Casper(linear, script), linear, unlimitedWork(), 100)
                .run(EMPTY, null, null, progress -> {});
    }

    private static double[] numbers(String text) {
        return Pattern.compile(" ")
                .splitAsStream(text)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** Stage 1 is the network with no hidden unit, whose error is 10. */
    @ParameterizedTest
    @CsvSource({
        // alpha, errors, the stages' alphas, the stages they start from, the stage kept, the next alpha
        "2, 10 9 8 7,    0 2 3 4, 1 2 3, 4, 3",
        "2, 10 9 8 8.5,  0 2 3 4, 1 2 3, 3, 1",
        "2, 10 9 9.5,    0 2 3,   1 2,   2, 1", // The third stage is skipped.
        "2, 10 11 8 7,   0 2 3 4, 1 1 3, 4, 3", // A poor first stage is undone.
        "2, 10 11 12,    0 2 3,   1 1,   2, 1", // It still counts.
        "2, 10 10 9 9.5, 0 2 3 4, 1 2 3, 3, 1", // No worse is not poor.
        "2, 10 9 9 9,    0 2 3 4, 1 2 3, 2, 1", // A tie goes on, and goes to the earlier.
        "2, 10 9 8 8,    0 2 3 4, 1 2 3, 3, 1",
        "2, 10 9 9 8,    0 2 3 4, 1 2 3, 4, 3",
        "1, 10 9 9.5,    0 1 2,   1 2,   2, 1",
        "4, 10 9 8 7,    0 4 5 6, 1 2 3, 4, 4",
        "9, 10 9 9.5,    0 4 5,   1 2,   2, 3"
    })
    void adaptsToTheValidationErrors(int alpha, String errors, String alphas, String starts, int kept, int nextAlpha) {
        Script script = new Script(numbers(errors));
        Settings settings =
                Settings.paper(Algorithm.ACASPER).with(Setting.MAX_UNITS, 1).with(Setting.ALPHA, alpha);
        GrowthProgress progress = grow(settings, script).progress();

        assertThat(script.alphas.stream().mapToDouble(a -> a).toArray()).containsExactly(numbers(alphas));
        assertThat(script.startedFrom.stream().skip(1).mapToDouble(s -> s).toArray())
                .containsExactly(numbers(starts));
        assertThat(progress.current().network().outputWeights()[0]).isEqualTo(kept);
        assertThat(progress.current().carried("alpha")).containsExactly(nextAlpha);
        assertThat(progress.latest().decay()).isEqualTo(1 / Math.pow(10, script.alphas.get(kept - 1)));
    }

    @Test
    void theAdaptedAlphaStartsTheNextUnit() {
        Script script = new Script(10, 9, 8, 7, 6, 6.5);
        grow(Settings.paper(Algorithm.ACASPER).with(Setting.MAX_UNITS, 2), script);
        assertThat(script.alphas).containsExactly(0, 2, 3, 4, 3, 4);
    }

    @Test
    void casperHaltsSixUnitsAfterItsBestSize() {
        Script script = new Script(10, 9, 5, 6, 5, 7, 8, 6, 5.5, 1);
        GrowthLoop.Result result = grow(
                Settings.defaults().with(Setting.ALGORITHM, Algorithm.CASPER).with(Setting.ALPHA, 5), script);
        assertThat(script.alphas).containsExactly(0, 5, 5, 5, 5, 5, 5, 5, 5);
        assertThat(result.reason()).isEqualTo(StopReason.NO_IMPROVEMENT);
        assertThat(result.progress().best().topology().hidden()).isEqualTo(2);
    }
}
