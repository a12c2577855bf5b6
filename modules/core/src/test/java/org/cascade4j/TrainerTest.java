package org.cascade4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;

class TrainerTest {
    private static final Settings SDCC = Settings.defaults().with(Setting.ALGORITHM, Algorithm.SDCC);

    private static INDArray features(int rows, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Nd4j.createFromArray(Stream.generate(
                        () -> new double[] {1000 + 50 * random.nextDouble(), random.nextDouble() / 1000})
                .limit(rows)
                .toArray(double[][]::new));
    }

    private static double[] column(INDArray features, ToDoubleFunction<double[]> function) {
        return Arrays.stream(features.toDoubleMatrix()).mapToDouble(function).toArray();
    }

    private static double quadrant(double[] row) {
        return (row[0] > 1025) == (row[1] > 0.0005) ? 1 : 0;
    }

    private static double wave(double[] row) {
        return 5000 + 100 * Math.sin((row[0] - 1000) / 10) + 1e5 * row[1];
    }

    private static Examples quadrants(int rows) {
        INDArray x = features(rows, 1);
        return Examples.classification(x, Nd4j.createFromArray(column(x, TrainerTest::quadrant)));
    }

    static Stream<Settings> classifiers() {
        Settings quickprop = SDCC.with(Setting.OPTIMISER, Optimiser.QUICKPROP);
        return Stream.of(
                        Arrays.stream(Algorithm.values())
                                .map(a -> Settings.defaults().with(Setting.ALGORITHM, a)),
                        Arrays.stream(Output.values()).map(output -> quickprop.with(Setting.OUTPUT, output)),
                        Stream.of(Algorithm.SDCC, Algorithm.CASCADE2, Algorithm.CASPER)
                                .flatMap(algorithm -> Stream.of("gaussian", "relu", "tanh", "sigmoid,gaussian,relu")
                                        .map(kinds -> SDCC.with(Setting.ALGORITHM, algorithm)
                                                .with("activations", kinds))),
                        Stream.of(Settings.defaults()
                                .with(Setting.ALGORITHM, Algorithm.ACASPER)
                                .with(Setting.OUTPUT, Output.LOGISTIC)))
                .flatMap(Function.identity());
    }

    @ParameterizedTest
    @MethodSource("classifiers")
    void learnsClassesFromUnscaledColumns(Settings settings) {
        Model model = new Trainer(settings).fit(quadrants(800));
        INDArray unseen = features(500, 2);
        double[] truth = column(unseen, TrainerTest::quadrant);
        int[] predicted = model.classify(unseen);
        assertThat(IntStream.range(0, 500)
                        .filter(row -> predicted[row] != truth[row])
                        .count())
                .isLessThan(50);
        assertThat(model.predict(unseen).sum(1).toDoubleVector()).containsOnly(new double[] {1}, within(1e-9));
    }

    @ParameterizedTest
    @EnumSource(Algorithm.class)
    void predictsSeveralValuesInTheirOwnUnits(Algorithm algorithm) {
        INDArray x = features(600, 1);
        INDArray y = Nd4j.createFromArray(new double[][] {column(x, TrainerTest::wave), column(x, row -> -row[1])})
                .transpose();
        Model model = new Trainer(
                        Settings.defaults().with(Setting.ALGORITHM, algorithm).with(Setting.MAX_UNITS, 15))
                .fit(Examples.regression(x, y));
        double[] row = {1020, 0.0004};
        assertThat(model.predict(row)[0]).isCloseTo(wave(row), within(15.0));
        assertThat(model.predict(row)[1]).isCloseTo(-0.0004, within(3e-5));
    }

    @ParameterizedTest
    @CsvSource({"0.2, 1, 1", "0.2, 2, 1", "0.2, 0.125, 0.125", "0, 1, 0"})
    void outputsDecayOnlyUnderValidationAndNoMoreThanARowWeighs(double fraction, double weight, double decay) {
        Model model = new Trainer(
                        SDCC.with(Setting.VALIDATION_FRACTION, fraction).with(Setting.MAX_UNITS, 1))
                .fit(quadrants(100).withWeights(Nd4j.valueArrayOf(100, weight)));

        assertThat(model.settings().get(Setting.OUTPUT_DECAY)).isEqualTo(decay);
    }

    @Test
    void returnsTheSizeWithTheLowestValidationError() {
        List<GrowthStep> heard = new ArrayList<>();
        Model model = new Trainer(SDCC).withListener(heard::add).fit(quadrants(200));
        GrowthStep best = Collections.min(heard, Comparator.comparing(GrowthStep::validationError));
        assertThat(model.history())
                .isEqualTo(heard)
                .hasSize(best.hiddenUnits() + 1 + model.settings().get(Setting.UNIT_PATIENCE));
        assertThat(model.hiddenUnits()).isEqualTo(best.hiddenUnits());
        assertThat(model.connections()).isEqualTo(best.connections());
        assertThat(model.stopReason()).isEqualTo(StopReason.NO_IMPROVEMENT);
    }

    @Test
    void theIndexTestEndsARegressionWithoutValidationRows() {
        INDArray x = features(300, 1);
        Model model = new Trainer(SDCC.with(Setting.VALIDATION_FRACTION, 0.0))
                .fit(Examples.regression(x, Nd4j.createFromArray(column(x, TrainerTest::wave))));
        assertThat(model.stopReason()).isEqualTo(StopReason.VICTORY);
        assertThat(Math.sqrt(model.history().get(model.hiddenUnits()).trainError()))
                .isBetween(0.15, 0.2004);
    }

    @Test
    void fourRowsOfXorAreLearnedWithNoneHeldOut() {
        INDArray x = Nd4j.createFromArray(new float[][] {{0, 0}, {0, 1}, {1, 0}, {1, 1}});
        Examples xor = Examples.classification(x, Nd4j.createFromArray(new int[][] {{1, 0}, {0, 1}, {0, 1}, {1, 0}}));
        Model model = new Trainer().fit(xor);
        assertThat(model.classify(x)).containsExactly(0, 1, 1, 0);
        assertThat(model.predict(x).dataType()).isEqualTo(DataType.FLOAT);
        assertThatThrownBy(() -> new Trainer(Settings.paper(Algorithm.ACASPER)).fit(xor))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("needs validation rows");
    }

    @Test
    void viewsAndColumnOrderReadLikePlainArrays() {
        Model model = new Trainer(Settings.defaults().with(Setting.MAX_UNITS, 2)).fit(quadrants(100));
        INDArray x = features(9, 3);
        INDArray view = Nd4j.hstack(x, x).dup('f').get(NDArrayIndex.interval(2, 7), NDArrayIndex.interval(2, 4));
        assertThat(model.predict(view).toDoubleMatrix())
                .isDeepEqualTo(Arrays.copyOfRange(model.predict(x).toDoubleMatrix(), 2, 7));
    }

    @Test
    void badInputIsRefusedWithItsCause() {
        INDArray x = features(3, 1);
        assertThatThrownBy(() -> Examples.regression(x, Nd4j.createFromArray(1, Double.NaN, 2)))
                .hasMessageContaining("row 1 of the targets");
        assertThatThrownBy(() -> Examples.regression(x, Nd4j.zeros(2)))
                .hasMessageContaining("3 rows of features but 2");
        assertThatThrownBy(() -> Examples.classification(x, Nd4j.createFromArray(0, 0.5, 1)))
                .hasMessageContaining("not a class index");
        assertThatThrownBy(() -> Examples.classification(x, Nd4j.ones(3, 2))).hasMessageContaining("not one-hot");
        assertThatThrownBy(() -> Examples.regression(Nd4j.zeros(3, 2, 2), x)).hasMessageContaining("must be a matrix");
        assertThatThrownBy(() -> quadrants(3).withWeights(Nd4j.createFromArray(1, -1, 1)))
                .hasMessageContaining("none negative");
        assertThatThrownBy(() -> new Trainer().fit(Examples.classification(x, Nd4j.ones(3))))
                .hasMessageContaining("only one class");
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "ND4J"})
    void divergenceIsAnErrorAndFreesTheArrays(Engine engine) {
        INDArray x = features(5000, 1).mul(1e18);
        Examples examples = Examples.regression(x, x);
        Trainer trainer = new Trainer(Settings.paper(Algorithm.CASCOR)
                .with(Setting.OUTPUT, Output.LINEAR)
                .with(Setting.ENGINE, engine));
        long before = Pointer.totalBytes();
        assertThatThrownBy(() -> trainer.fit(examples)).isInstanceOf(DivergedException.class);
        assertThat(Pointer.totalBytes() - before).isLessThan(20_000);
    }

    @Test
    void anInterruptEndsTheRunWithTheBestSoFar() {
        Model model = new Trainer(SDCC)
                .withListener(step -> {
                    if (step.hiddenUnits() == 2) {
                        Thread.currentThread().interrupt();
                    }
                })
                .fit(quadrants(200));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(model.stopReason()).isEqualTo(StopReason.INTERRUPTED);
        assertThat(model.history()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"auto, sigmoid", "cascade2, 'sigmoid,gaussian,relu'"})
    void manyRowsPredictLikeEachAlone(String algorithm, String activations) {
        Model model = new Trainer(
                        Settings.defaults().with("algorithm", algorithm).with("activations", activations))
                .fit(quadrants(300));
        double[][] rows = features(1100, 4).toDoubleMatrix();
        double[][] together = model.predict(rows);
        for (int row = 0; row < rows.length; row++) {
            assertThat(together[row]).containsExactly(model.predict(rows[row]), within(1e-9));
        }
    }
}
