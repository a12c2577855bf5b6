package org.cascade4j.internal.train.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.Model;
import org.cascade4j.Optimiser;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.engine.common.MemoryBudget;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.plan.Holdout;
import org.cascade4j.internal.train.TrainingRun;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.util.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FitTest {
    private static Dataset rings(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] x = new double[count][];
        double[][] t = new double[count][];
        for (int row = 0; row < count; row++) {
            x[row] = Vectors.uniform(2, 1, random);
            t[row] = new double[] {Math.min(2, (int) (2.5 * Math.hypot(x[row][0], x[row][1])))};
        }
        return new Dataset(new ArrayRows(x, t, null), List.of(3));
    }

    private static Settings small(Algorithm algorithm) {
        return (algorithm == Algorithm.COMPACT
                        ? Settings.defaults().with(Setting.STAGE_STEPS, 8).with(Setting.MAX_BYTES, 3400)
                        : Settings.defaults())
                .with(Setting.ALGORITHM, algorithm)
                .with(Setting.UNIT_PATIENCE, 0)
                .with(Setting.MEMBERS, 3)
                .with(Setting.RULE_TREES, 20)
                .with(Setting.MAX_UNITS, algorithm == Algorithm.AUTO ? 70 : 4)
                .with(Setting.MAX_EPOCHS, algorithm == Algorithm.AUTO ? 15 : 120);
    }

    private static Model fit(Settings settings, Monitor monitor, Checkpoint paused) {
        return new TrainingRun(settings, monitor)
                .resuming(paused)
                .run(rings(4000, 1), null)
                .model();
    }

    /** The network's weights, and then the boosted trees'. */
    private static double[] weights(Model model) {
        Cascade cascade = model.trained().cascade();
        return DoubleStream.concat(
                        Arrays.stream(cascade.network().weights()),
                        cascade.trees().stream()
                                .flatMapToDouble(tree -> IntStream.range(0, tree.weights().length)
                                        .mapToDouble(i -> tree.weights()[i])))
                .toArray();
    }

    @ParameterizedTest
    @EnumSource(Algorithm.class)
    void aSeedGivesTheSameWeightsAtAnyThreadCount(Algorithm algorithm) {
        double[] expected = weights(fit(small(algorithm).with(Setting.THREADS, 1), Monitor.NONE, null));
        for (int threads : new int[] {2, 7}) {
            assertThat(weights(fit(small(algorithm).with(Setting.THREADS, threads), Monitor.NONE, null)))
                    .containsExactly(expected);
        }
        assertThat(weights(fit(small(algorithm).with(Setting.SEED, 2L), Monitor.NONE, null)))
                .isNotEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"AUTO, RPROP", "CASCADE2, RPROP", "SDCC, QUICKPROP", "CASCOR, RPROP", "CASPER, RPROP", "ACASPER, RPROP"
    })
    void resumingFromAnySizeEndsLikeAnUnbrokenRun(Algorithm algorithm, Optimiser optimiser) {
        Settings settings = small(algorithm).with(Setting.OPTIMISER, optimiser);
        List<Checkpoint> checkpoints = new ArrayList<>();
        Model unbroken = fit(settings, checkpoints::add, null);
        assertThat(checkpoints).hasSize(5);
        for (Checkpoint checkpoint : checkpoints) {
            Model resumed = fit(settings.with(Setting.THREADS, 3), Monitor.NONE, checkpoint);
            assertThat(weights(resumed)).containsExactly(weights(unbroken));
            assertThat(resumed.history()).isEqualTo(unbroken.history());
        }
        assertThatThrownBy(() -> fit(settings.with(Setting.UNIT_PATIENCE, 77), Monitor.NONE, checkpoints.get(1)))
                .hasMessageContaining("unit_patience");
        assertThatThrownBy(() -> new TrainingRun(settings, Monitor.NONE)
                        .resuming(checkpoints.get(1))
                        .run(rings(4000, 2), null))
                .hasMessageContaining("other data");
    }

    @ParameterizedTest
    @EnumSource(Algorithm.class)
    void theEnginesGrowTheSameNetworkInFloat64(Algorithm algorithm) {
        // At the higher rate that auto would give these rings, its steps amplify the engines' rounding.
        Settings settings = small(algorithm)
                .with(Setting.PRECISION, Precision.FLOAT64)
                .with(Setting.MAX_EPOCHS, 25)
                .with(Setting.LEARNING_RATE, 0.035);
        List<Network> networks = Stream.of(Engine.CPU, Engine.ND4J)
                .map(engine -> new TrainingRun(settings.with(Setting.ENGINE, engine), Monitor.NONE)
                        .run(rings(300, 1), null)
                        .model()
                        .trained()
                        .cascade()
                        .network())
                .toList();
        assertThat(networks.get(0).topology().hidden()).isPositive();
        assertThat(networks.get(1).weights()).containsExactly(networks.get(0).weights(), within(1e-8));
    }

    @Test
    void aTimeLimitThatEndsTheFirstPhaseStillGivesAModelButNoCheckpoint() {
        List<Checkpoint> checkpoints = new ArrayList<>();
        Model fitted = fit(small(Algorithm.SDCC).with(Setting.TIME_LIMIT, Duration.ofNanos(1)), checkpoints::add, null);
        assertThat(fitted.stopReason()).isEqualTo(StopReason.TIME_LIMIT);
        assertThat(fitted.epochs()).isEqualTo(1);
        assertThat(checkpoints).isEmpty();
    }

    @Test
    void theHoldoutIsStratifiedAndLeavesEveryClassInTraining() {
        double[] classes = IntStream.range(0, 1002)
                .mapToDouble(row -> row < 900 ? 0 : row < 1000 ? 1 : row - 998)
                .toArray();
        for (long seed = 0; seed < 20; seed++) {
            int[] counts = new int[4];
            Arrays.stream(Holdout.of(classes, true, 0.2, seed).held()).forEach(row -> counts[(int) classes[row]]++);
            assertThat(counts[0]).isBetween(179, 181);
            assertThat(counts[1]).isBetween(19, 21);
            assertThat(counts[2] + counts[3]).isZero();
        }
    }

    @Test
    void foldsHoldOutEveryRowOnce() {
        double[] target = Vectors.uniform(23, 1, new SplittableRandom(1));
        assertThat(Holdout.folds(target, 5, 1).stream()
                        .flatMapToInt(fold -> Arrays.stream(fold.held()))
                        .sorted()
                        .toArray())
                .containsExactly(IntStream.range(0, 23).toArray());
    }

    @Test
    void dataTooLargeForMemoryIsRefusedWithItsSize() {
        Topology topology = new Topology(88, List.of(), 1);
        assertThatThrownBy(() -> MemoryBudget.unitsThatFit(10_000_000, topology, Precision.FLOAT32, 3_000_000_000L))
                .hasMessageContaining("needs 4.0 GB");
        assertThat(MemoryBudget.unitsThatFit(10_000_000, topology, Precision.FLOAT32, 4_400_100_000L))
                .isEqualTo(11);
    }
}
