package org.cascade4j.internal.model.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.internal.model.Background;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TargetCoding.Link;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ShapleyExplainerTest {
    private static final List<Scale> SCALES = List.of(new Scale(100, 20), new Scale(0.3, 0.5));
    private static final TargetCoding VALUES = new TargetCoding(SCALES, List.of(), Output.LINEAR);

    private final RandomModels random = new RandomModels();
    private final Background background = random.background();

    private ShapleyExplainer explainer(Cascade model, String method) {
        BiFunction<Cascade, double[][], Contributions> networks =
                switch (method) {
                    case "chosen" -> NetworkMethods::choose;
                    case "deep" -> NetworkMethods::deepShap;
                    default -> (whole, rows) -> NetworkMethods.permutations(whole, rows, 1);
                };
        return new ShapleyExplainer(model, background.rows(), networks);
    }

    /** By the definition: a column's mean effect on the first prediction, over all the orders of revealing columns. */
    private double[] exactValues(Cascade model, double[] row) {
        double[] worth = new double[1 << row.length];
        for (double[] typical : background.rows()) {
            for (int known = 0; known < worth.length; known++) {
                double[] mixed = typical.clone();
                for (int column = 0; column < row.length; column++) {
                    mixed[column] = (known & (1 << column)) == 0 ? typical[column] : row[column];
                }
                worth[known] += model.predict(model.encode(mixed))[0] / Background.ROWS;
            }
        }
        double[] values = new double[row.length];
        reveal(worth, 0, 1, values);
        return values;
    }

    private static void reveal(double[] worth, int known, double probability, double[] values) {
        double each = probability / (values.length - Integer.bitCount(known));
        for (int column = 0; column < values.length; column++) {
            int next = known | (1 << column);
            if (next != known) {
                values[column] += each * (worth[next] - worth[known]);
                reveal(worth, next, each, values);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "chosen, RELU, 1e-10",
        "chosen, SIGMOID, 1e-10",
        "permutations, RELU, 0.02",
        "permutations, GAUSSIAN, 0.05",
        "deep, RELU, 0.1",
        "deep, SIGMOID, 0.1"
    })
    void agreesWithExactShapleyValues(String method, Activation activation, double relativeError) {
        assertThat(relativeError(random.model(VALUES, activation, false), method))
                .isLessThan(relativeError);
    }

    @Test
    void aNetworkTooLargeForExactValuesIsSampled() {
        Cascade deep = random.model(VALUES, Activation.RELU, false, List.of(16, 16, 32, 64));

        assertThat(relativeError(deep, "chosen")).isStrictlyBetween(1e-6, 0.03);
        assertThat(relativeError(deep, "deep")).isGreaterThan(0.06);
    }

    private double relativeError(Cascade model, String method) {
        ShapleyExplainer explainer = explainer(model, method);
        double error = 0;
        double size = 0;
        for (int i = 0; i < 10; i++) {
            double[] row = random.row();
            double[] exact = exactValues(model, row);
            double[] found = explainer.explain(row, 0).contributions();
            error += IntStream.range(0, row.length)
                    .mapToDouble(column -> Math.abs(found[column] - exact[column]))
                    .sum();
            size += Arrays.stream(exact).map(Math::abs).sum();
        }
        return error / size;
    }

    static Stream<TargetCoding> codings() {
        List<Scale> logs = List.of(new Scale(2, 1), new Scale(0.3, 0.5));
        return Stream.of(
                VALUES,
                new TargetCoding(SCALES, List.of(), Output.SIGMOID),
                new TargetCoding(logs, List.of(), Output.LINEAR, Link.LOG, TargetCoding.NO_EXPOSURE),
                new TargetCoding(
                        logs,
                        List.of(),
                        Output.LINEAR,
                        Link.LOG,
                        Collections.nCopies(logs.size(), 1.0),
                        TargetCoding.NO_EXPOSURE),
                new TargetCoding(logs, List.of(), Output.LINEAR, Link.LOG_MEAN, RandomModels.EXPOSURE_FEATURE),
                new TargetCoding(List.of(), List.of(2), Output.SOFTMAX),
                new TargetCoding(List.of(), List.of(5), Output.SOFTMAX),
                new TargetCoding(List.of(), List.of(2, 3), Output.LOGISTIC),
                new TargetCoding(List.of(), List.of(3, 2), Output.LINEAR));
    }

    @ParameterizedTest
    @MethodSource("codings")
    void contributionsAddUpOnTheStatedScale(TargetCoding coding) {
        Cascade model = random.model(coding, Activation.RELU, true);
        for (String method : List.of("chosen", "permutations", "deep")) {
            ShapleyExplainer explainer = explainer(model, method);
            // A background row is among them, since no unit's sum moves between it and itself.
            for (double[] row : List.of(background.rows()[0], random.row(), random.row(), random.row())) {
                double[] prediction = model.predict(model.encode(row));
                int targets = coding.scales().size() + coding.classes().size();
                for (int target = 0, first = 0; target < targets; target++) {
                    Attribution found = explainer.explain(row, target);
                    int count =
                            coding.classes().isEmpty() ? 1 : coding.classes().get(target);
                    double value = prediction[first + Math.max(0, found.classIndex())];
                    assertThat(found.total()).isCloseTo(onScale(value, explainer.scale(target)), within(1e-8));
                    assertThat(found.contributions()[RandomModels.UNUSED_COLUMN])
                            .isZero();
                    if (count > 2) {
                        assertThat(value)
                                .isEqualTo(Arrays.stream(prediction, first, first + count)
                                        .max()
                                        .orElseThrow());
                    } else {
                        assertThat(found.classIndex()).isEqualTo(count == 2 ? 1 : Attribution.NO_CLASS);
                    }
                    first += count;
                }
            }
        }
    }

    private static double onScale(double value, ContributionScale scale) {
        return switch (scale) {
            case VALUE -> value;
            case LOG -> Math.log(value);
            case LOG1P -> Math.log1p(value);
            case LOG_ODDS -> Math.log(value / (1 - value));
        };
    }

    @Test
    void twiceTheExposureAddsTheLogarithmOfTwoToItsColumnAlone() {
        TargetCoding counts = new TargetCoding(
                List.of(new Scale(1, 1)), List.of(), Output.LINEAR, Link.LOG_MEAN, RandomModels.EXPOSURE_FEATURE);
        ShapleyExplainer explainer = new ShapleyExplainer(random.model(counts, Activation.RELU, false), background);
        double[] row = random.row();
        double[] expected = explainer.explain(row, 0).contributions();
        expected[RandomModels.EXPOSURE_COLUMN] += Math.log(2);
        row[RandomModels.EXPOSURE_COLUMN] *= 2;
        assertThat(explainer.explain(row, 0).contributions()).containsExactly(expected, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({"chosen", "permutations", "deep"})
    void aRowsExplanationDoesNotDependOnOtherRowsOrThreads(String method) {
        Cascade model = random.model(VALUES, Activation.RELU, true);
        List<double[]> rows = Stream.generate(random::row).limit(20).toList();
        ShapleyExplainer shared = explainer(model, method);
        List<Attribution> together =
                rows.parallelStream().map(row -> shared.explain(row, 0)).toList();
        assertThat(explainer(model, method).explain(rows.get(19), 0).contributions())
                .containsExactly(together.get(19).contributions());
    }

    @Test
    void importanceIsTheMeanAbsoluteContribution() {
        Importances importances = new Importances(2);
        importances.add(new Attribution(Attribution.NO_CLASS, 7, new double[] {-3, 1}));
        importances.add(new Attribution(Attribution.NO_CLASS, 7, new double[] {1, 0}));
        assertThat(importances.values()).containsExactly(2, 0.5);
    }
}
