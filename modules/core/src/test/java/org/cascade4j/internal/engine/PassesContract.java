package org.cascade4j.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.cascade4j.internal.engine.NumericAssertions.assertClose;
import static org.cascade4j.internal.engine.NumericAssertions.assertGradient;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.Engine;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every engine must do for Cascade-Correlation. A subclass opens the engine. */
public abstract class PassesContract {
    protected abstract Passes open(Rows rows, Objective objective, Precision precision, int threads);

    /** Rows, inputs and outputs: one row, one column, and sizes that are no multiple of a vector, tile or partition. */
    private static final int[][] SHAPES = {{1, 1, 1}, {1, 4, 3}, {9, 1, 1}, {17, 3, 2}, {1237, 7, 5}, {530, 301, 9}};

    static Stream<Arguments> cases() {
        return Arrays.stream(SHAPES)
                .flatMap(shape -> Arrays.stream(Output.values())
                        .map(output -> Arguments.of(shape[0], shape[1], shape[2], output)));
    }

    private Passes open(Sample sample, Precision precision) {
        return open(sample.rows(), sample.objective(), precision, 2);
    }

    @ParameterizedTest
    @MethodSource("cases")
    public void agreesWithTheNd4jEngineInFloat64(int rows, int inputs, int outputs, Output output) {
        assertAgreesWithTheNd4jEngine(new Sample(rows, inputs, outputs, new Objective(output, 0.1)));
    }

    protected final void assertAgreesWithTheNd4jEngine(Sample sample) {
        List<double[]> expected;
        try (Passes oracle =
                Engines.open(Engine.ND4J, sample.rows(), sample.objective(), new EngineOptions(Precision.FLOAT64, 1))) {
            expected = sample.everyPass(oracle);
        }
        for (Precision precision : Precision.values()) {
            try (Passes passes = open(sample, precision)) {
                List<double[]> actual = sample.everyPass(passes);
                for (int i = 0; i < expected.size(); i++) {
                    assertClose(actual.get(i), expected.get(i), tolerance(precision));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void errorsAreThoseOfThePredictions(int rows, int inputs, int outputs, Output output) {
        Sample sample = new Sample(rows, inputs, outputs, new Objective(output, 0));
        Network network = sample.network(List.of(2, 1, 3));
        try (Passes passes = open(sample, Precision.FLOAT64)) {
            Sample.install(passes, network);
            ErrorSums errors = passes.outputs(network.outputWeights(), null);
            assertClose(new double[] {errors.squared(), errors.worst()}, sample.errors(network), 1e-11);
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void gradientsMatchFiniteDifferences(int rows, int inputs, int outputs, Output output) {
        Sample sample = new Sample(rows, inputs, outputs, new Objective(output, 0));
        try (Passes passes = open(sample, Precision.FLOAT64)) {

            Network network = sample.network(List.of(2));
            Sample.install(passes, network);
            assertGradient(
                    network.outputWeights(), (w, g) -> passes.outputs(w, g).loss());

            for (boolean mixed : new boolean[] {false, true}) {
                passes.keepResidual(network.outputWeights(), mixed);
                assertGradient(sample.weights(5 * network.topology().units()), (w, g) -> {
                    Candidates pool = sample.pool(5, w, mixed);
                    passes.candidates(pool);
                    System.arraycopy(pool.gradient(), 0, g, 0, g.length);
                    return Vectors.dot(pool.curvatures(), 0, pool.squares(), 5) / 2
                            - Vectors.dot(pool.factors(), 0, pool.correlations(), 5 * outputs);
                });
            }
        }
    }

    /** The wide rows take a GPU's other path. */
    static Stream<Arguments> losses() {
        return Sample.objectives().stream()
                .filter(objective -> !objective.loss().equals(Loss.SQUARED))
                .flatMap(objective -> Stream.of(Arguments.of(objective, 3), Arguments.of(objective, 500)));
    }

    @ParameterizedTest
    @MethodSource("losses")
    void aLossIsAsObjectiveDefinesIt(Objective objective, int inputs) {
        Sample sample = new Sample(21, inputs, 2, objective);
        Network network = sample.network(List.of());
        double[] expected = new double[2];
        double[] gradient = new double[network.weights().length];
        double[] x = new double[inputs];
        double[] t = new double[2];
        for (int row = 0; row < sample.rows().size(); row++) {
            sample.rows().read(row, x, t);
            double weight = sample.rows().weight(row);
            double[] z = network.sums(x);
            for (int o = 0; o < 2; o++) {
                expected[0] += weight * objective.loss(z[o], t[o]);
                expected[1] += weight * Math.pow(objective.prediction(z[o]) - t[o], 2);
                for (int from = 0; from <= inputs; from++) {
                    gradient[o * (1 + inputs) + from] +=
                            weight * objective.delta(z[o], t[o]) * (from == 0 ? 1 : x[from - 1]);
                }
            }
        }
        for (Precision precision : Precision.values()) {
            try (Passes passes = open(sample, precision)) {
                double[] actual = new double[gradient.length];
                ErrorSums errors = passes.outputs(network.weights(), actual);
                assertClose(new double[] {errors.loss(), errors.squared()}, expected, tolerance(precision));
                assertClose(actual, gradient, tolerance(precision));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("losses")
    void aLossLeavesTheSameResidualAsOnTheNd4jEngine(Objective objective, int inputs) {
        Sample sample = new Sample(21, inputs, 2, objective);
        double[] weights = sample.network(List.of()).weights();
        try (Passes oracle =
                        Engines.open(Engine.ND4J, sample.rows(), objective, new EngineOptions(Precision.FLOAT64, 1));
                Passes passes = open(sample, Precision.FLOAT64)) {
            for (boolean raw : new boolean[] {false, true}) {
                Candidates expected = sample.pool(3, sample.weights(3 * (1 + inputs)), raw);
                Candidates actual = sample.pool(3, expected.weights(), raw);
                oracle.keepResidual(weights, raw);
                oracle.candidates(expected);
                passes.keepResidual(weights, raw);
                passes.candidates(actual);
                assertClose(actual.correlations(), expected.correlations(), 1e-11);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Precision.class)
    void aLogLinkIsBoundedAndAnExactFitHasNoSlope(Precision precision) {
        Rows rows = new ArrayRows(new double[][] {{1}}, new double[][] {{2}}, null);
        for (Objective objective : Sample.objectives()) {
            try (Passes passes = open(rows, objective, precision, 1)) {
                for (double z : objective.output() == Output.LINEAR ? new double[] {-500, 2, 500} : new double[0]) {
                    double[] gradient = new double[2];
                    double loss = passes.outputs(new double[] {z, 0}, gradient).loss();
                    assertClose(
                            new double[] {loss, gradient[0]},
                            new double[] {objective.loss(z, 2), objective.delta(z, 2)},
                            tolerance(precision));
                }
            }
        }
    }

    private static double tolerance(Precision precision) {
        return precision == Precision.FLOAT32 ? 1e-4 : 1e-11;
    }

    @Test
    void correlationIsEquationOneOverTheSquaredError() {
        double[][] x = {{-1}, {0.5}, {2}};
        double[][] t = {{1}, {-2}, {4}};
        Rows rows = new ArrayRows(x, t, null);
        double[] v = Arrays.stream(x)
                .mapToDouble(row -> Math.tanh((0.3 + 0.7 * row[0]) / 2) / 2)
                .toArray();
        double meanV = (v[0] + v[1] + v[2]) / 3;
        // With zero output weights e = -t, whose mean is -1 and whose squares sum to 21.
        double expected = ((v[0] - meanV) * 0 + (v[1] - meanV) * 3 + (v[2] - meanV) * -3) / 21;
        try (Passes passes = open(rows, new Objective(Output.LINEAR, 0), Precision.FLOAT64, 1)) {
            passes.keepResidual(new double[2], false);
            assertThat(oneCandidate(passes).correlations()[0]).isCloseTo(expected, within(1e-14));
        }
    }

    @Test
    void aPerfectFitLeavesAZeroResidual() {
        Rows rows = new ArrayRows(new double[][] {{1}, {2}}, new double[][] {{2}, {4}}, null);
        try (Passes passes = open(rows, new Objective(Output.LINEAR, 0), Precision.FLOAT32, 1)) {
            passes.keepResidual(new double[] {0, 2}, false);
            assertClose(oneCandidate(passes).correlations(), new double[1], 0);
            assertClose(oneCandidate(passes).gradient(), new double[2], 0);
        }
    }

    @ParameterizedTest
    @EnumSource(Precision.class)
    void crossEntropyIsStableAtLargeLogits(Precision precision) {
        Rows rows = new ArrayRows(new double[][] {{1}, {-1}}, new double[][] {{1, 0}, {1, 0}}, null);

        for (Output output : List.of(Output.SOFTMAX, Output.LOGISTIC)) {
            try (Passes passes = open(rows, new Objective(output, 0), precision, 1)) {
                double[] gradient = new double[4];
                ErrorSums errors = passes.outputs(new double[] {0, 5000, 0, -5000}, gradient);
                assertThat(errors.loss()).isCloseTo(10_000, within(1e-2));
                assertClose(gradient, new double[] {-1, 1, 1, -1}, 1e-6);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("org.cascade4j.internal.engine.Sample#objectives")
    void aWeightThatIsNotANumberShowsInTheError(Objective objective) {
        Sample sample = new Sample(40, 2, 2, objective);
        try (Passes passes = open(sample, Precision.FLOAT32)) {
            double[] weights = {0, Double.NaN, 0, 0, 0, 0};
            assertThat(passes.outputs(weights, null).squared()).isNaN();
        }
    }

    @ParameterizedTest
    @EnumSource(Output.class)
    void weightTwoEqualsADoubledRow(Output output) {
        Sample sample = new Sample(4, 2, 2, new Objective(output, 0.1));
        double[][] x = {{0.1, 1}, {-1, 0.4}, {0.7, -0.2}, {0.7, -0.2}};
        double[][] t = {{1, 0}, {0, 1}, {1, 0}, {1, 0}};
        Rows weighted = new ArrayRows(Arrays.copyOf(x, 3), Arrays.copyOf(t, 3), new double[] {1, 1, 2});
        try (Passes a = open(new ArrayRows(x, t, null), sample.objective(), Precision.FLOAT64, 1);
                Passes b = open(weighted, sample.objective(), Precision.FLOAT64, 1)) {
            List<double[]> expected = sample.everyPass(a);
            List<double[]> actual = sample.everyPass(b);
            for (int i = 0; i < expected.size(); i++) {
                assertClose(actual.get(i), expected.get(i), 1e-12);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Precision.class)
    void sumsDoNotDependOnTheThreadCount(Precision precision) {
        Sample sample = new Sample(5003, 6, 3, new Objective(Output.SOFTMAX, 0));
        List<double[][]> results = new ArrayList<>();
        for (int threads : new int[] {1, 2, 7}) {
            try (Passes passes = open(sample.rows(), sample.objective(), precision, threads)) {
                results.add(sample.everyPass(passes).toArray(double[][]::new));
            }
        }
        assertThat(results.get(1)).isDeepEqualTo(results.get(0));
        assertThat(results.get(2)).isDeepEqualTo(results.get(0));
    }

    private static Candidates oneCandidate(Passes passes) {
        Candidates pool = new Candidates(List.of(Activation.SIGMOID), new double[] {0.3, 0.7}, 1, false);
        pool.factors()[0] = 1;
        passes.candidates(pool);
        return pool;
    }
}
