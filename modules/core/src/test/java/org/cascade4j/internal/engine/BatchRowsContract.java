package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.cascade4j.internal.engine.NumericAssertions.assertClose;
import static org.cascade4j.internal.engine.NumericAssertions.assertGradient;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.data.StretchReader;
import org.cascade4j.internal.engine.common.HostStage;
import org.cascade4j.internal.engine.common.NewtonSchulz;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every engine must do for Casper and auto: passes over all the rows or a range, and stages. A subclass opens the engine. */
public abstract class BatchRowsContract {
    private static final Objective SOFTMAX = new Objective(Output.SOFTMAX, 0);

    protected abstract BatchRows open(Rows rows, Objective objective, EngineOptions options);

    private BatchRows open(BatchSample sample, Precision precision) {
        return open(sample.rows(), sample.objective(), new EngineOptions(precision, 2));
    }

    private static BatchRows oracle(BatchSample sample) {
        return Engines.openBatches(
                Engine.ND4J, sample.rows(), sample.objective(), new EngineOptions(Precision.FLOAT64, 1));
    }

    private BatchRows open(Sample sample, Precision precision) {
        return open(sample.rows(), sample.objective(), new EngineOptions(precision, 2));
    }

    private static List<double[]> everyNetwork(Sample sample, BatchRows rows, int threads) {
        try (rows;
                BatchPass pass = rows.newPass(threads)) {
            return sample.everyNetwork(pass);
        }
    }

    @ParameterizedTest
    @MethodSource("org.cascade4j.internal.engine.PassesContract#cases")
    public void anEpochAgreesWithTheNd4jEngineInFloat64(int rows, int inputs, int outputs, Output output) {
        Sample sample = new Sample(rows, inputs, outputs, new Objective(output, 0.1));
        EngineOptions exact = new EngineOptions(Precision.FLOAT64, 1);
        List<double[]> expected =
                everyNetwork(sample, Engines.openBatches(Engine.ND4J, sample.rows(), sample.objective(), exact), 1);
        for (Precision precision : Precision.values()) {
            List<double[]> actual = everyNetwork(sample, open(sample, precision), 2);
            for (int i = 0; i < expected.size(); i++) {
                assertClose(actual.get(i), expected.get(i), precision == Precision.FLOAT32 ? 1e-4 : 1e-11);
            }
        }
    }

    @Test
    void shuffledRowsThatAreLoadedInStretchesKeepTheirPlaces() {
        Topology topology = new Topology(1024, List.of(), List.of(), 2, List.of());
        int size = (int) (StretchReader.MIN_CELLS / topology.inputs()) + 77;
        Rows shuffled =
                new SelectedRows(new GeneratedRows(size, topology), Vectors.permutation(size, new SplittableRandom(1)));
        RowRange last = new RowRange(size - 2500, 2500);
        Rows alone =
                new SelectedRows(shuffled, IntStream.range(last.start(), size).toArray());
        assertClose(gradient(shuffled, topology, last), gradient(alone, topology, new RowRange(0, last.count())), 1e-4);
    }

    private double[] gradient(Rows data, Topology topology, RowRange range) {
        double[] gradient = new double[topology.parameters()];
        try (BatchRows rows = Parallel.on(2, () -> open(data, SOFTMAX, new EngineOptions(Precision.FLOAT32, 2)));
                BatchPass pass = rows.newPass(2)) {
            pass.run(topology, new double[gradient.length], gradient, range, Dropout.NONE);
        }
        return gradient;
    }

    /** Every shape and output function, and every other loss on narrow rows and on wide ones. */
    static Stream<Sample> epochs() {
        return Stream.concat(
                PassesContract.cases()
                        .map(Arguments::get)
                        .map(is -> new Sample((int) is[0], (int) is[1], (int) is[2], new Objective((Output) is[3], 0))),
                PassesContract.losses()
                        .map(Arguments::get)
                        .map(is -> new Sample(21, (int) is[1], 2, (Objective) is[0])));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("epochs")
    void anEpochsGradientMatchesFiniteDifferencesForEveryActivation(Sample sample) {
        try (BatchRows rows = open(sample, Precision.FLOAT64);
                BatchPass pass = rows.newPass(2)) {
            for (List<Integer> layers : List.of(List.<Integer>of(), List.of(1, 1, 1), List.of(3, 1, 2))) {
                Network network = sample.network(layers);
                assertGradient(
                        network.weights(),
                        (w, g) -> sample.epoch(pass, network.topology(), w, g).loss());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("org.cascade4j.internal.engine.PassesContract#cases")
    void anEpochsErrorsAreThoseOfThePredictions(int count, int inputs, int outputs, Output output) {
        Sample sample = new Sample(count, inputs, outputs, new Objective(output, 0));
        Network network = sample.network(List.of(2, 1, 3));
        try (BatchRows rows = open(sample, Precision.FLOAT64);
                BatchPass pass = rows.newPass(2)) {
            ErrorSums errors = sample.epoch(pass, network.topology(), network.weights(), null);
            assertClose(new double[] {errors.squared(), errors.worst()}, sample.errors(network), 1e-11);
        }
    }

    @ParameterizedTest
    @EnumSource(Output.class)
    void inAnEpochWeightTwoEqualsADoubledRow(Output output) {
        Objective objective = new Objective(output, 0.1);
        double[][] x = {{0.1, 1}, {-1, 0.4}, {0.7, -0.2}, {0.7, -0.2}};
        double[][] t = {{1, 0}, {0, 1}, {1, 0}, {1, 0}};
        Sample doubled = new Sample(new ArrayRows(x, t, null), objective);
        Sample weighted =
                new Sample(new ArrayRows(Arrays.copyOf(x, 3), Arrays.copyOf(t, 3), new double[] {1, 1, 2}), objective);
        List<double[]> expected = everyNetwork(doubled, open(doubled, Precision.FLOAT64), 1);
        List<double[]> actual = everyNetwork(weighted, open(weighted, Precision.FLOAT64), 1);
        for (int i = 0; i < expected.size(); i++) {
            assertClose(actual.get(i), expected.get(i), 1e-12);
        }
    }

    @ParameterizedTest
    @EnumSource(Precision.class)
    void anEpochDoesNotDependOnTheThreadCount(Precision precision) {
        Sample sample = new Sample(5003, 6, 3, SOFTMAX);
        List<double[]> one = everyNetwork(sample, open(sample, precision), 1);
        for (int threads : new int[] {2, 7}) {
            assertThat(everyNetwork(sample, open(sample, precision), threads)).containsExactlyElementsOf(one);
        }
    }

    /** Every loss; then one row, no dense input, no embedding, and sizes past a tile. Most ranges cross the ring's end. */
    static Stream<Arguments> passes() {
        Objective linear = new Objective(Output.LINEAR, 0);
        return Stream.concat(
                Sample.objectives().stream()
                        .map(objective -> Arguments.of(new BatchSample(37, 2, List.of(5, 2), objective), 30, 21)),
                Stream.of(
                        Arguments.of(new BatchSample(1, 1, List.of(1), linear), 0, 1),
                        Arguments.of(new BatchSample(9, 0, List.of(), SOFTMAX), 12, 9),
                        Arguments.of(
                                new BatchSample(20, BatchSample.network(4, List.of(), List.of(4), 1), linear), 3, 1),
                        Arguments.of(new BatchSample(701, 130, List.of(3, 70), SOFTMAX), 660, 613)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("passes")
    public void aPassIsTheSumOverItsRange(BatchSample sample, int start, int count) {
        RowRange range = new RowRange(start, count);
        double[] weights = sample.weights(0);
        for (Dropout dropout : List.of(Dropout.NONE, sample.dropout())) {
            double[] gradient = new double[weights.length];
            ErrorSums expected;
            try (BatchRows rows = oracle(sample);
                    BatchPass pass = rows.newPass(1)) {
                expected = pass.run(sample.topology(), weights, gradient, range, dropout);
            }
            double[] sums = {sample.loss(weights, range, dropout), expected.squared(), expected.worst()};
            for (Precision precision : Precision.values()) {
                double tolerance = precision == Precision.FLOAT32 ? 1e-4 : 1e-11;
                try (BatchRows rows = open(sample, precision);
                        BatchPass pass = rows.newPass(2)) {
                    double[] actual = weights.clone();
                    assertClose(sums(pass.run(sample.topology(), weights, actual, range, dropout)), sums, tolerance);
                    assertClose(actual, gradient, tolerance);
                    assertClose(sums(pass.run(sample.topology(), weights, null, range, dropout)), sums, tolerance);
                }
            }
        }
    }

    private static double[] sums(ErrorSums errors) {
        return new double[] {errors.loss(), errors.squared(), errors.worst()};
    }

    @ParameterizedTest
    @MethodSource("org.cascade4j.internal.engine.Sample#objectives")
    void gradientsMatchFiniteDifferences(Objective objective) {
        BatchSample sample = new BatchSample(37, 2, List.of(5, 2), objective);
        try (BatchRows rows = open(sample, Precision.FLOAT64);
                BatchPass pass = rows.newPass(1)) {
            assertGradient(
                    sample.weights(0),
                    (w, g) -> pass.run(sample.topology(), w, g, new RowRange(30, 21), sample.dropout())
                            .loss());
        }
    }

    @Test
    void anEmbeddingsGradientKeepsItsPrecisionAtAnyScale() {
        BatchSample sample = new BatchSample(
                50,
                BatchSample.network(1, List.of(new Embedding(3, 2)), List.of(), 1),
                new Objective(Output.LINEAR, 0));
        RowRange all = new RowRange(0, 50);
        try (BatchRows reference = oracle(sample);
                BatchPass expected = reference.newPass(1);
                BatchRows rows = open(sample, Precision.FLOAT64);
                BatchPass actual = rows.newPass(1)) {
            for (double scale : new double[] {1e30, 1e-30}) {
                double[] weights = sample.weights(0);
                weights[2] *= scale;
                weights[3] *= scale;
                double[] want = new double[weights.length];
                double[] got = new double[weights.length];
                expected.run(sample.topology(), weights, want, all, Dropout.NONE);
                actual.run(sample.topology(), weights, got, all, Dropout.NONE);
                for (int i = sample.topology().connections(); i < weights.length; i++) {
                    assertThat(got[i] / want[i]).isCloseTo(1, within(1e-9));
                }
            }
        }
    }

    /** Members, layers, batch rows. */
    static Stream<Arguments> stages() {
        return Stream.of(
                Arguments.of(1, List.of(), 16),
                Arguments.of(3, List.of(4, 13, 2), 23),
                Arguments.of(2, List.of(35), 1000));
    }

    @ParameterizedTest
    @MethodSource("stages")
    public void aStageIsTheHostsLoopOverPasses(int members, List<Integer> layers, int batchRows) {
        BatchSample sample = new BatchSample(83, 4, layers, SOFTMAX);
        StagePlan plan = sample.plan(members, 7, batchRows);
        List<double[]> expected;
        try (BatchRows rows = oracle(sample)) {
            expected = history(new HostStage(rows::newPass, plan, sample.startingWeights(members), 1));
        }
        try (BatchRows rows = open(sample, Precision.FLOAT64)) {
            List<double[]> start = sample.startingWeights(members);
            List<double[]> actual = history(rows.startStage(plan, start, 2));
            assertThat(start).containsExactlyElementsOf(sample.startingWeights(members));
            assertThat(actual).hasSameSizeAs(expected);
            for (int i = 0; i < expected.size(); i++) {
                assertClose(actual.get(i), expected.get(i), 1e-8);
            }
        }
    }

    /** All that a stage of seven steps shows, before any step and at three checks. */
    protected static List<double[]> history(Stage stage) {
        try (stage) {
            List<double[]> seen = new ArrayList<>(stage.keptWeights());
            for (int[] runs : new int[][] {{1}, {2, 2}, {2}}) {
                Arrays.stream(runs).forEach(stage::advance);
                for (Stage.Check check : stage.check()) {
                    seen.add(sums(check.train()));
                    seen.add(sums(check.validation()));
                }
                seen.addAll(stage.keptWeights());
            }
            return seen;
        }
    }

    @Test
    void aStageKeepsTheWeightsOfItsBestCheckOrElseItsLatest() {
        BatchSample sample = new BatchSample(83, 4, List.of(6), SOFTMAX);
        StagePlan plan = sample.plan(3, 12, 23);
        double[] least = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        double[] last = new double[2];
        try (BatchRows rows = open(sample, Precision.FLOAT64);
                Stage stage = rows.startStage(plan, sample.startingWeights(3), 1)) {
            for (int step = 0; step < plan.steps(); step++) {
                double[] before = stage.keptWeights().get(2);
                stage.advance(1);
                List<Stage.Check> checks = stage.check();
                Arrays.setAll(last, member -> checks.get(member).validation().loss());
                Arrays.setAll(least, member -> Math.min(least[member], last[member]));
                assertThat(stage.keptWeights().get(2)).isNotEqualTo(before);
            }
            for (int member = 0; member < 2; member++) {
                // The targets are noise, so training makes the validation loss worse.
                assertThat(least[member]).isLessThan(last[member]);
                assertThat(sample.loss(
                                stage.keptWeights().get(member),
                                plan.members().get(member).validation(),
                                Dropout.NONE))
                        .isCloseTo(least[member], within(1e-9));
            }
        }
    }

    @Test
    void aStageInFloat32IsRepeatableAtAnyThreadCountAndNearFloat64() {
        BatchSample sample = new BatchSample(83, 4, List.of(4, 3), SOFTMAX);
        StagePlan plan = sample.plan(2, 7, 23);
        try (BatchRows rows = open(sample, Precision.FLOAT32);
                BatchRows exact = oracle(sample)) {
            List<double[]> one = history(rows.startStage(plan, sample.startingWeights(2), 1));
            assertThat(history(rows.startStage(plan, sample.startingWeights(2), 5)))
                    .containsExactlyElementsOf(one);
            List<double[]> expected = history(exact.startStage(plan, sample.startingWeights(2), 1));
            for (int i = 0; i < expected.size(); i++) {
                assertClose(one.get(i), expected.get(i), 1e-3);
            }
        }
    }

    @Test
    void aMemberThatIsNotANumberShowsAtTheCheckAndSparesTheOthers() {
        BatchSample sample = new BatchSample(83, 4, List.of(4), SOFTMAX);
        List<double[]> start = sample.startingWeights(2);
        start.get(1)[sample.topology().outputOffset()] = Double.NaN;
        try (BatchRows rows = open(sample, Precision.FLOAT32);
                Stage stage = rows.startStage(sample.plan(2, 3, 23), start, 1)) {
            stage.advance(3);
            List<Stage.Check> checks = stage.check();
            assertThat(checks.get(0).train().squared()).isFinite();
            assertThat(checks.get(1).train().squared()).isNaN();
        }
    }

    @ParameterizedTest
    @EnumSource(Precision.class)
    void orthogonalisingTakesEachSingularValueThroughThePolynomial(Precision precision) {
        double[] matrix = {0.8 * 0.6, 0.8 * 0.8, 0, 0, 0, 0.1};
        double[] values = {0.8, 0.1};
        for (int step = 0; step < NewtonSchulz.STEPS; step++) {
            Arrays.setAll(
                    values,
                    i -> NewtonSchulz.A * values[i]
                            + NewtonSchulz.B * Math.pow(values[i], 3)
                            + NewtonSchulz.C * Math.pow(values[i], 5));
        }
        try (BatchRows rows = open(new BatchSample(1, 1, List.of(), SOFTMAX), precision);
                BatchPass pass = rows.newPass(1)) {
            pass.orthogonalise(matrix, 2);
        }
        assertClose(matrix, new double[] {values[0] * 0.6, values[0] * 0.8, 0, 0, 0, values[1]}, 1e-4);
        assertThat(values).containsOnly(new double[] {1}, within(0.35));
    }
}
