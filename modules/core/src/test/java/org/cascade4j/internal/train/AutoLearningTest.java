package org.cascade4j.internal.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.cascade4j.internal.train.MadeUpData.QUICK;
import static org.cascade4j.internal.train.MadeUpData.errorRate;
import static org.cascade4j.internal.train.MadeUpData.numbers;
import static org.cascade4j.internal.train.MadeUpData.predict;
import static org.cascade4j.internal.train.MadeUpData.r2;
import static org.cascade4j.internal.train.MadeUpData.table;
import static org.cascade4j.internal.train.MadeUpData.train;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.LossStep;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the default algorithm must be able to learn, and what it must not. */
class AutoLearningTest {
    private static double effect(int level) {
        return new SplittableRandom(level).split().nextGaussian();
    }

    private static Dataset levels(int count, int rowsEach, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return MadeUpData.of(
                IntStream.range(0, count * rowsEach)
                        .mapToObj(row -> new double[] {
                            row % count, random.nextDouble(), effect(row % count) + 0.05 * random.nextGaussian()
                        })
                        .toList(),
                0,
                List.of(ColumnSpec.category(count, -1), ColumnSpec.NUMBER));
    }

    @ParameterizedTest
    @CsvSource({"AUTO, 2000", "AUTO, 20000", "CASCOR, 2000", "ACASPER, 2000"})
    void aColumnOfManyLevelsWithFiveRowsEachDecidesTheTarget(Algorithm algorithm, int count) {
        Settings settings = algorithm == Algorithm.AUTO
                ? QUICK
                : Settings.defaults().with(Setting.ALGORITHM, algorithm).with(Setting.MAX_UNITS, 1);
        assertThat(r2(train(settings, levels(count, 5, 1)).model(), levels(count, 1, 2)))
                .isGreaterThan(0.95);
    }

    @Test
    void levelsThatSayNothingAreNotLearnedByHeart() {
        List<ColumnSpec> columns = List.of(ColumnSpec.category(600, -1), ColumnSpec.category(80, -1));
        Function<SplittableRandom, double[]> noise =
                random -> new double[] {random.nextInt(600), random.nextInt(80), random.nextGaussian()};
        TrainingOutcome result = train(QUICK, table(2000, 1, 0, columns, noise));
        assertThat(r2(result.heldOut().predictions(), result.heldOut().rows())).isBetween(0.0, 0.02);
        assertThat(r2(result.model(), table(2000, 2, 0, columns, noise))).isGreaterThan(-0.02);
    }

    @Test
    void aPairOfCategoriesDecidesTheTarget() {
        List<ColumnSpec> columns = List.of(ColumnSpec.category(60, -1), ColumnSpec.category(20, -1));
        Function<SplittableRandom, double[]> row = random -> {
            int first = random.nextInt(60);
            int second = random.nextInt(20);
            return new double[] {first, second, effect(20 * first + second) + 0.1 * random.nextGaussian()};
        };
        assertThat(r2(train(QUICK, table(8000, 1, 0, columns, row)).model(), table(1000, 2, 0, columns, row)))
                .isGreaterThan(0.9);
    }

    @ParameterizedTest
    @CsvSource({"1, 3", "0, 0"})
    void everyPairGetsMeansIfOneIsShownToInteract(double interaction, long pairs) {
        List<ColumnSpec> columns = Collections.nCopies(3, ColumnSpec.category(50, -1));
        Dataset rows = table(3000, 1, 0, columns, random -> {
            int[] levels = random.ints(3, 0, 50).toArray();
            double target =
                    effect(levels[2]) + interaction * effect(50 * levels[0] + levels[1]) + 0.1 * random.nextGaussian();
            return new double[] {levels[0], levels[1], levels[2], target};
        });
        Model model =
                train(Settings.defaults().with(Setting.MAX_UNITS, 0), rows).model();
        assertThat(model.trained().cascade().preprocessor().encoders().stream()
                        .filter(encoder -> encoder instanceof LevelTable table && table.columns().length == 2)
                        .count())
                .isEqualTo(pairs);
    }

    @Test
    void ruleUnitsFindSharpThresholds() {
        Function<SplittableRandom, double[]> row = random -> {
            double[] values = random.doubles(9).toArray();
            values[8] = values[0] > 0.6 && values[1] < 0.3 && values[2] > 0.2 ? 1 : 0;
            return values;
        };
        Model model = train(QUICK, table(2000, 1, 2, numbers(8), row)).model();
        assertThat(model.ruleTrees()).isPositive();
        assertThat(errorRate(model, table(4000, 2, 2, numbers(8), row))).isLessThan(0.006);
    }

    @Test
    void twoSpiralsAreLearnedBetweenTheirPoints() {
        assertThat(errorRate(train(Settings.defaults(), spirals(0)).model(), spirals(0.5)))
                .isLessThan(0.03);
    }

    @Test
    void soIsTheParityOfTwelveBitsFromAThirdOfItsRows() {
        Function<SplittableRandom, double[]> row = random -> {
            int bits = random.nextInt(1 << 12);
            return IntStream.rangeClosed(0, 12)
                    .mapToDouble(bit -> (bit < 12 ? bits >> bit : Integer.bitCount(bits)) & 1)
                    .toArray();
        };
        Model model =
                train(Settings.defaults(), table(1500, 1, 2, numbers(12), row)).model();

        assertThat(errorRate(model, table(2000, 2, 2, numbers(12), row))).isLessThan(0.05);
    }

    private static Dataset spirals(double offset) {
        List<double[]> rows = new ArrayList<>();
        for (int i = 0; i < 97; i++) {
            double angle = (i + offset) * Math.PI / 16;
            double radius = 6.5 * (104 - i - offset) / 104;
            rows.add(new double[] {radius * Math.sin(angle), radius * Math.cos(angle), 0});
            rows.add(new double[] {-radius * Math.sin(angle), -radius * Math.cos(angle), 1});
        }
        return MadeUpData.of(rows, 2, numbers(2));
    }

    @Test
    void growthStopsOnceNothingIsLeftToLearn() {
        List<ColumnSpec> columns = List.of(ColumnSpec.category(4, -1), ColumnSpec.NUMBER);
        Model model = train(Settings.defaults(), table(1500, 1, 2, columns, random -> {
                    int level = random.nextInt(4);
                    return new double[] {level, random.nextDouble(), level % 2};
                }))
                .model();
        assertThat(model.stopReason()).isEqualTo(StopReason.VICTORY);
        assertThat(model.history()).hasSizeLessThan(3);
    }

    private static double[] smooth(SplittableRandom random) {
        double x = random.nextDouble(-2, 2);
        double y = random.nextDouble(-2, 2);
        return new double[] {x, y, x * y + 0.1 * random.nextGaussian()};
    }

    @Test
    void rowsSortedByTheirTargetTrainAsWellAsShuffledOnes() {
        SplittableRandom random = new SplittableRandom(1);
        List<double[]> rows = Stream.generate(() -> smooth(random)).limit(4000).toList();
        List<double[]> sorted =
                rows.stream().sorted(Comparator.comparingDouble(row -> row[2])).toList();
        Settings settings = QUICK.with(Setting.RULE_TREES, 0).with(Setting.MEMBERS, 1);
        Dataset test = table(1000, 2, 0, numbers(2), AutoLearningTest::smooth);
        assertThat(r2(train(settings, MadeUpData.of(sorted, 0, numbers(2))).model(), test))
                .isGreaterThan(0.95)
                .isCloseTo(
                        r2(train(settings, MadeUpData.of(rows, 0, numbers(2))).model(), test), within(0.02));
    }

    @Test
    void aLargeTableGetsAVectorForEachDayAndLevel() {
        List<ColumnSpec> columns = List.of(ColumnSpec.DATE, ColumnSpec.category(40, -1));
        Function<SplittableRandom, double[]> row = random -> {
            double date = 19_000 + random.nextDouble(200);
            int level = random.nextInt(40);
            return new double[] {date, level, effect((int) date) * effect(level)};
        };
        TrainingOutcome result = train(
                QUICK.with(Setting.RULE_TREES, 0).with(Setting.STAGE_STEPS, 150), table(70_000, 1, 0, columns, row));
        assertThat(result.model().trained().cascade().topology().embeddings())
                .extracting(Embedding::size)
                .containsExactly(200, 41);
        assertThat(result.heldOut().learnedAfterwards()).isTrue();
        assertThat(r2(result.model(), table(1000, 2, 0, columns, row))).isGreaterThan(0.9);
    }

    @ParameterizedTest
    @EnumSource(
            value = Algorithm.class,
            names = {"AUTO", "SDCC"})
    void theLatestRowsValidateAndAreThenLearned(Algorithm algorithm) {
        Dataset plain = MadeUpData.of(
                IntStream.range(0, 1000)
                        .mapToObj(day -> new double[] {day, effect(day), day / 100.0 + 0.1 * effect(-day)})
                        .toList(),
                0,
                numbers(2));
        Dataset timed = new Dataset(plain.rows(), plain.columns(), plain.classes(), null, row -> row);
        TrainingOutcome result = train(
                algorithm == Algorithm.AUTO ? QUICK : Settings.defaults().with(Setting.ALGORITHM, algorithm), timed);
        assertThat(result.heldOut().rows().rows().inputColumns()[0])
                .containsExactly(IntStream.range(800, 1000).asDoubleStream().toArray());
        assertThat(predict(result.model(), 980, 0)[0]).isCloseTo(9.8, within(0.5));
    }

    @ParameterizedTest
    @EnumSource(Algorithm.class)
    void aRunWithNoTimeIsNoWorseThanAConstant(Algorithm algorithm) {
        Settings settings =
                Settings.defaults().with(Setting.ALGORITHM, algorithm).with(Setting.TIME_LIMIT, Duration.ofNanos(1));
        TrainingOutcome result = train(settings, table(1000, 1, 0, numbers(2), AutoLearningTest::smooth));
        assertThat(result.model().stopReason()).isEqualTo(StopReason.TIME_LIMIT);
        assertThat(r2(result.model(), result.heldOut().rows())).isGreaterThan(-0.01);
    }

    @ParameterizedTest
    @CsvSource({"seed, 1, 1", "rule_trees, 0, 2", "unit_patience, 2, 2"})
    void besideTreesOneStalledLayerEndsGrowthUnlessTheUserSays(String key, String value, int patience) {
        Settings settings = Settings.defaults()
                .with(Setting.STAGE_STEPS, 2)
                .with(Setting.MAX_UNITS, 1)
                .with(key, value);
        assertThat(train(settings, table(100, 1, 0, numbers(2), AutoLearningTest::smooth))
                        .model()
                        .settings()
                        .get(Setting.UNIT_PATIENCE))
                .isEqualTo(patience);
    }

    @Test
    void aStageThatIsCutShortIsKeptButNotCheckpointed() {
        List<Integer> checkpoints = new ArrayList<>();
        List<LossStep> steps = new ArrayList<>();
        Monitor stopper = new Monitor() {
            @Override
            public void sizeTrained(Checkpoint checkpoint) {
                checkpoints.add(checkpoint.progress().latest().hiddenUnits());
            }

            @Override
            public void checked(LossStep step) {
                steps.add(step);
            }

            @Override
            public boolean interrupted() {
                return steps.stream().filter(step -> step.hiddenUnits() == 16).count() > 2;
            }
        };
        Model model = new TrainingRun(QUICK.with(Setting.RULE_TREES, 0), stopper)
                .run(table(1000, 1, 0, numbers(2), AutoLearningTest::smooth), null)
                .model();
        assertThat(checkpoints).containsExactly(0);
        assertThat(model.hiddenUnits()).isEqualTo(16);
        assertThat(model.learningCurve()).isEqualTo(steps);
    }

    @Test
    void aBatchSizeOfZeroTakesFullEpochs() {
        Settings settings = Settings.defaults()
                .with(Setting.BATCH_SIZE, 0)
                .with(Setting.MAX_EPOCHS, 30)
                .with(Setting.MEMBERS, 2)
                .with(Setting.MAX_UNITS, 0);
        Model model = train(settings, table(3000, 1, 0, numbers(2), AutoLearningTest::smooth))
                .model();
        assertThat(model.epochs())
                .as("a stage, and half of one on all the rows")
                .isEqualTo(2 * (30 + 15));
        assertThat(model.learningCurve()).last().extracting(LossStep::step).isEqualTo(45L);
    }
}
