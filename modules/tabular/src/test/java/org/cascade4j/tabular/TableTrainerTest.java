package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cascade4j.GrowthStep;
import org.cascade4j.Hint;
import org.cascade4j.LossStep;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.StopReason;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.metrics.Metric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTrainerTest {
    private static final TableTrainer AUTO = new TableTrainer(Tables.SMALL_AUTO);

    private final SplittableRandom random = new SplittableRandom(1);

    @TempDir
    Path folder;

    @Test
    void whatWasGuessedAndWhatWasWarnedOfAreValuesThatNameNoFlag() {
        TrainingResult result = new TableTrainer(Tables.SMALL_AUTO.with(Setting.POOL, 3))
                .withBalancedClasses()
                .train(Tables.source(Tables.csv(
                        "id,day,size,y",
                        90,
                        row -> row + ",2024-01-" + (1 + row % 28) + "," + row % 7 * 0.5 + "," + row % 4 % 3)));

        assertThat(result.data().task()).isEqualTo(Task.CLASSIFICATION);
        assertThat(result.data().taskChoice().hints()).extracting(Hint::option).containsExactly("task");
        assertThat(result.data().columns())
                .extracting(column -> column.role() + " " + column.kind())
                .containsExactly("LEFT_OUT null", "INPUT DATE", "INPUT NUMBER", "TARGET CATEGORY");
        assertThat(result.warnings())
                .map(Warning::message)
                .anyMatch(message -> message.startsWith("left out 'id'"))
                .anyMatch(message -> message.startsWith("the setting pool has no effect on auto"))
                .anyMatch(message -> message.startsWith("class weights shift the probabilities"))
                .noneMatch(message -> message.contains("--"));
        assertThat(result.model().description().settings())
                .containsKey("dropout")
                .doesNotContainKeys("pool", "activations");
    }

    @Test
    void aWeightOfTwoIsADoubledRow() {
        IntFunction<String> line = row -> (row % 11 == 0 ? "" : Math.sin(row)) + ","
                + (row == 1 || row == 2 ? "rare" : "k" + row % 3) + "," + row % 2;
        TableTrainer trainer = new TableTrainer(
                Tables.ALL_ROWS.with(Setting.PRECISION, Precision.FLOAT64).with(Setting.MAX_EPOCHS, 20));
        Function<TableModel, double[]> weights =
                model -> model.trained().cascade().network().weights();
        double[] expected = weights.apply(trainer.fit(Tables.source(
                Tables.csv("x,kind,y", 40, row -> line.apply(row) + (row % 2 == 1 ? "\n" + line.apply(row) : "")))));

        String weighted = Tables.csv("x,kind,y,w", 40, row -> line.apply(row) + "," + (1 + row % 2));
        assertThat(weights.apply(trainer.withWeight("w").fit(Tables.source(weighted))))
                .containsExactly(expected, within(1e-6));
        assertThat(weights.apply(
                        trainer.withClassWeight("1.0", 2).fit(Tables.source(Tables.csv("x,kind,y", 40, line)))))
                .containsExactly(expected, within(1e-6));
    }

    @Test
    void groupsKeepValidationFromRewardingMemory() {
        double[][] customers = new double[80][];
        Arrays.setAll(customers, customer -> random.doubles(4).toArray());
        String table = Tables.csv("customer,a,b,c,visit,y", 800, row -> {
            double[] own = customers[row / 10];
            return "c" + row / 10 + "," + own[0] + "," + own[1] + "," + own[2] + "," + random.nextDouble() + ","
                    + (own[3] > 0.5);
        });
        Function<TableTrainer, Double> auc = trainer -> trainer.train(Tables.source(table))
                .validation()
                .orElseThrow()
                .metrics()
                .auc();
        assertThat(auc.apply(AUTO)).isGreaterThan(0.9);
        assertThat(auc.apply(AUTO.withGroup("customer"))).isLessThan(0.7);
    }

    @Test
    void anExposureImpliesCountsAndMultipliesThePrediction() {
        String claims = Tables.csv("x,years,claims", 300, row -> {
            int years = 1 + row % 4;
            return random.nextDouble() + "," + years + ","
                    + random.doubles(years).filter(draw -> draw < 0.4).count();
        });
        TrainingResult result = AUTO.withExposure("years").train(Tables.source(claims));
        TableModel model = result.model();

        double rate = model.predict(Map.of("x", 0.5, "years", 1)).value();
        assertThat(rate).isBetween(0.3, 0.5);
        assertThat(model.predict(Map.of("x", 0.5, "years", 2.5)).value()).isCloseTo(2.5 * rate, within(1e-9));
        Evaluation validation = result.validation().orElseThrow();
        assertThat(validation.baseline().orElseThrow().get(Metric.POISSON_DEVIANCE))
                .isCloseTo(validation.metrics().get(Metric.POISSON_DEVIANCE), within(0.05));
        assertThatThrownBy(() -> model.predict(Map.of("x", 0.5, "years", -1))).hasMessageContaining("not an exposure");
        assertThatThrownBy(() -> Tables.predict(model, "x,years\n0.5,-1\n")).hasMessageContaining("not an exposure");
        assertThatThrownBy(() -> AUTO.withExposure("years").fit(Tables.source(claims + "0.5,0,1\n")))
                .hasMessageContaining("line 302, column 'years': '0' is not an exposure above 0");
    }

    @ParameterizedTest
    @CsvSource({"loss, poisson, the poisson loss", "loss, tweedie, the tweedie loss", "log_target, true, a log target"})
    void aNegativeTargetIsRefusedByItsRow(String key, String value, String named) {
        String table = Tables.csv("x,y", 60, row -> row % 7 + "," + (row == 8 ? -2 : row % 3));
        TableTrainer trainer = new TableTrainer(Tables.SMALL_AUTO.with(key, value));
        assertThatThrownBy(() -> trainer.fit(Tables.source(table)))
                .hasMessageStartingWith("t line 10, column 'y': '-2' is negative, which " + named + " cannot fit");
        assertThat(trainer.train(Tables.skipping(table)).data().rows()).isEqualTo(59);
    }

    @ParameterizedTest
    @CsvSource({"auto, 48, 2", "sdcc, 6, 3", "acasper, 3, 2"})
    void aCancelledRunResumesToTheUnbrokenRunsFile(String algorithm, int units, int sizes) {
        String table = Tables.csv("a,b,y", 200, row -> {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            return a + "," + b + "," + (Math.sin(2 * a) * b + 0.1 * random.nextGaussian());
        });
        TableTrainer trainer = new TableTrainer(Tables.SMALL_AUTO
                .with("algorithm", algorithm)
                .with(Setting.MAX_UNITS, units)
                .with(Setting.UNIT_PATIENCE, 0));
        List<GrowthStep> seen = new ArrayList<>();
        TableTrainer saving = trainer.withModelFile(folder.resolve("m"));
        TableModel stopped = saving.withListener(seen::add)
                .withProgress(new TrainingListener() {
                    @Override
                    public boolean cancelled() {
                        return seen.size() >= sizes;
                    }
                })
                .fit(Tables.source(table));
        assertThat(stopped.model().stopReason()).isEqualTo(StopReason.INTERRUPTED);
        assertThat(folder.resolve("m")).hasBinaryContent(Tables.bytes(stopped));

        saving.withResume(true).fit(Tables.source(table));

        assertThat(folder.resolve("m")).hasBinaryContent(Tables.bytes(trainer.fit(Tables.source(table))));
        assertThat(folder.resolve("m.checkpoint")).doesNotExist();
    }

    @Test
    void aLimitThatCutsOnlyTheTreesShortIsReportedAndKeepsTheCheckpoint(@TempDir Path folder) {
        Duration limit = Duration.ofSeconds(2);
        TableModel model = new TableTrainer(Tables.SMALL_AUTO.with(Setting.TIME_LIMIT, limit))
                .withModelFile(folder.resolve("m"))
                .withProgress(new TrainingListener() {
                    @Override
                    public void working(String activity, double share) {
                        if (activity.equals("boosting trees")) {
                            assertThatNoException().isThrownBy(() -> Thread.sleep(limit.toMillis()));
                        }
                    }
                })
                .fit(Tables.source(
                        Tables.csv("x,y", 200, row -> row % 50 + "," + row % 50 / 7 % 2 * 1.5 * (1 + row % 3))));

        assertThat(model.model().stopReason()).isEqualTo(StopReason.TIME_LIMIT);
        assertThat(folder.resolve("m.checkpoint")).exists();
    }

    @Test
    void theListenerHearsOfTheDataAndThenOfEveryPointOfTheLearningCurve() {
        List<Object> heard = new ArrayList<>();
        TrainingResult result = AUTO.withProgress(new TrainingListener() {
                    @Override
                    public void dataPrepared(DataSummary data) {
                        heard.add(data);
                    }

                    @Override
                    public void checked(LossStep step) {
                        heard.add(step);
                    }
                })
                .train(Tables.source(Tables.csv("x,y", 100, row -> random.nextDouble() + "," + random.nextDouble())));
        assertThat(heard).first().isSameAs(result.data());
        assertThat(heard.subList(1, heard.size()))
                .isNotEmpty()
                .isEqualTo(result.model().model().learningCurve());
    }

    @Test
    void aRunThatFailsBetweenCheckpointsKeepsItsLatestSize() {
        String table = Tables.csv("x,y", 200, row -> row + "," + Math.sin(row / 10.0));
        TableTrainer saving = AUTO.withModelFile(folder.resolve("m")).withCheckpointInterval(Duration.ofDays(1));
        assertThatThrownBy(() -> saving.withListener(step -> {
                            assertThat(folder.resolve("m.checkpoint")).doesNotExist();
                            if (step.hiddenUnits() > 0) {
                                throw new IllegalStateException("out of disk");
                            }
                        })
                        .fit(Tables.source(table)))
                .hasMessage("out of disk");

        List<Integer> sizes = new ArrayList<>();
        TableModel resumed = saving.withResume(true)
                .withListener(step -> sizes.add(step.hiddenUnits()))
                .fit(Tables.source(table));
        assertThat(sizes).doesNotContain(0);
        assertThat(Tables.bytes(resumed)).isEqualTo(Tables.bytes(AUTO.fit(Tables.source(table))));
    }

    @Test
    void anInterruptedThreadStillSavesItsModel() {
        TableModel model = AUTO.withModelFile(folder.resolve("m"))
                .withListener(step -> Thread.currentThread().interrupt())
                .fit(Tables.source(Tables.csv("x,y", 200, row -> row * 0.5 + "," + (row + 9 * random.nextDouble()))));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(model.model().stopReason()).isEqualTo(StopReason.INTERRUPTED);
        assertThat(folder.resolve("m")).hasBinaryContent(Tables.bytes(model));
        assertThat(folder.resolve("m.checkpoint")).exists();
    }

    @Test
    void anInitialModelLearnsNewLevelsInItsOwnSpellingAndRefusesOtherChanges() {
        IntFunction<String> month = stores -> Tables.csv("size;store;grade", 300, row -> {
            int store = row % stores;
            return row % 9 + ",25;s" + store + ";" + (store % 2 == 0 ? "low" : "high");
        });
        TableModel first = AUTO.fit(Tables.source(month.apply(2)));
        TableTrainer growing = AUTO.withInitialModel(first);

        TableModel next = growing.fit(Tables.source(month.apply(4)));

        assertThat(IntStream.range(0, 4).mapToObj(store -> next.predict(Map.of("size", "1,25", "store", "s" + store))))
                .allMatch(prediction -> prediction.drift().isEmpty())
                .map(Prediction::label)
                .containsExactly("low", "high", "low", "high");
        assertThatThrownBy(() -> growing.fit(Tables.source(month.apply(4) + "1,25;s1;mid\n")))
                .hasMessageContaining("line 302, column 'grade': 'mid' is a class that the initial model lacks");
        assertThatThrownBy(() -> growing.withIgnored("size").fit(Tables.source(month.apply(4))))
                .hasMessageContaining("the initial model reads 'size'");
    }

    @Test
    void noHiddenUnitReadsAsAFinding() {
        TrainingResult result = new TableTrainer(Tables.ALL_ROWS)
                .train(Tables.source(Tables.csv("x,y", 50, row -> row * 0.5 + "," + (row * 1.5 + 1))));
        assertThat(result.summary()).contains("0 hidden units", "No hidden unit was needed");
        assertThat(result.model().description().toString())
                .contains(result.model().description().size());
    }
}
