package org.cascade4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Algorithm;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.ObliviousTree;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.internal.schema.CellEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@EnabledIf("org.cascade4j.export.CProgram#hasCompiler")
class CExportTest {
    @TempDir
    Path folder;

    /** Within a ten-thousandth of the value, or of the largest that the row has if that is more, or of 1. */
    static void assertClose(double[] found, double[] expected) {
        double size = Arrays.stream(expected).map(Math::abs).reduce(1, Math::max);
        assertThat(found).containsExactly(expected, within(1e-4 * size));
    }

    private void assertPredictsTheSame(TrainedModel model, List<Map<String, Object>> rows, String... flags)
            throws Exception {
        List<CProgram.Answer> answers = new CProgram(model, folder, flags).predict(rows);
        CellEncoder encoder = new CellEncoder(model.schema());
        List<String> classes = model.schema().targets().get(0).classes();
        for (int row = 0; row < rows.size(); row++) {
            double[] expected = model.cascade().predict(model.cascade().encode(encoder.encode(rows.get(row))));
            assertThat(answers.get(row).status()).isZero();
            assertClose(answers.get(row).outputs(), expected);
            assertThat(answers.get(row).label())
                    .isEqualTo(classes.isEmpty() ? "" : classes.get(Vectors.argMax(expected, 0, classes.size())));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO_CLASSES", "AUTO_VALUES", "COMPACT", "SDCC", "CASCADE2"})
    void aTrainedModelPredictsTheSame(TrainedCase trained) throws Exception {
        List<Map<String, Object>> rows = TrainedCase.rows(100, 2);
        List<String> spellings = Arrays.asList(" RED\t", "blue", "", null, "n/a", "NA", "na", "Re", "Redd", "zzz");
        for (int index = 0; index < spellings.size(); index++) {
            rows.get(10 + index).put("prediction", spellings.get(index));
        }
        rows.get(0).put("on", null);
        assertPredictsTheSame(trained.model().trained(), rows);
    }

    @ParameterizedTest
    @EnumSource(names = {"LINEAR_CLASSES", "POISSON_WITH_EXPOSURE", "LOG1P_VALUES"})
    void tablesEmbeddingsTreesAndLinksAgree(BuiltCase built) throws Exception {
        assertPredictsTheSame(built.model(), SmallCase.builtRows());
    }

    /** gcc makes most code of several small layers of mixed activations, beside rules. The bound is that of docs/compact.md. */
    @Test
    void theCodeKeepsWithinWhatCompactAllowsForIt() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        TargetCoding targets = new TargetCoding(List.of(), List.of(2), Output.LOGISTIC);
        List<ScaledInput> inputs = IntStream.range(0, 24)
                .mapToObj(input -> new ScaledInput(input % 5, -1, 1, new Scale(0.1, 2)))
                .toList();
        List<FeatureEncoder> encoders = IntStream.range(0, 5)
                .<FeatureEncoder>mapToObj(column -> new FeatureEncoder.Imputed(column, 0))
                .toList();
        Topology topology = new Topology(
                inputs.size(),
                List.of(4, 4, 8, 16, 5),
                IntStream.range(0, 37)
                        .mapToObj(unit -> unit < 8 ? Activation.TANH : Activation.RELU)
                        .toList(),
                1,
                List.of());
        Cascade cascade = new Cascade(
                new Preprocessor(5, encoders, inputs, List.of(), targets),
                new Network(
                        topology,
                        targets.output(),
                        random.ints(topology.parameters(), -9, 9)
                                .asDoubleStream()
                                .toArray()),
                Collections.nCopies(
                        5, new ObliviousTree(new int[] {0, 1}, new double[] {0, 0}, new float[] {1, 2, 3, 4})));

        assertThat(CProgram.codeBytes(
                        new TrainedModel(
                                cascade, TrainedCase.NO_UNITS.model().trained().summary()),
                        folder))
                .isBetween(1000, 2400);
    }

    /** In the second table the levels' names alone are twice the budget. */
    @Test
    void aCompactModelCompilesWithinItsBytes() throws Exception {
        assertThat(CProgram.compiledBytes(TrainedCase.COMPACT.model().trained(), folder))
                .isBetween(4500, 7000);
        SplittableRandom random = new SplittableRandom(1);
        List<Map<String, Object>> rows = IntStream.range(0, 3000)
                .mapToObj(row -> {
                    Map<String, Object> cells = new LinkedHashMap<>();
                    int shop = random.nextInt(400);
                    cells.put("shop", shop == 0 ? null : "the-shop-that-has-the-number-" + shop);
                    cells.put("y", shop % 7 + random.nextGaussian());
                    return cells;
                })
                .toList();
        Settings settings = Settings.defaults()
                .with(Setting.ALGORITHM, Algorithm.COMPACT)
                .with(Setting.MAX_BYTES, 6000)
                .with(Setting.MEMBERS, 1);
        TrainedModel model =
                new TableTrainer(settings).fit(TrainedCase.csv(rows)).trained();
        assertThat(CProgram.compiledBytes(model, folder)).isBetween(4000, 6000);
        assertPredictsTheSame(model, rows);
    }

    @Test
    void usersNamesStayTextAndMissingValuesSurviveFastMath() throws Exception {
        assertPredictsTheSame(
                SmallCase.NAMES.model(), SmallCase.NAMES.rows(), "-O2", "-ffast-math", "-Wconversion", "-Wshadow");
        assertThat(Files.readString(folder.resolve("it.c")))
                .contains(
                        "float int_;",
                        "float a_b;",
                        "float a_b_2; /* a b */",
                        "float column; /* 温度 */",
                        "double seconds;",
                        "IT_OUTPUT_LE_50K =",
                        "IT_OUTPUT_GT_50K =");
    }

    /** The midpoint of 0.1 and 0.7 is just below 0.4 as a double, and is 0.4 as a float. */
    @Test
    void aShortDecimalIsOnTheSameSideOfAThresholdAsInTheModel() throws Exception {
        TrainedModel model = SmallCase.EVERY_PART_LOGARITHMS.model();
        List<ObliviousTree> stumps = DoubleStream.of(0.1 / 2 + 0.7 / 2, 0.1 / 2 + 0.2 / 2, 0.3, 0)
                .mapToObj(threshold ->
                        new ObliviousTree(new int[] {0}, new double[] {threshold}, new float[] {0, 0, 0.1f, 0.1f}))
                .toList();
        Cascade cascade =
                new Cascade(model.cascade().preprocessor(), model.cascade().network(), stumps);
        assertPredictsTheSame(
                new TrainedModel(cascade, model.summary()).withColumns(model.schema(), model.profile()),
                DoubleStream.of(0.4, 0.15, 0.3, 0, 0.400001, 0.399999)
                        .mapToObj(x -> BuiltCase.row(new double[] {x, 0, 0, 0, 1}))
                        .toList());
    }

    @Test
    void badValuesAreRefused() throws Exception {
        List<Map<String, Object>> rows = TrainedCase.rows(5, 2);
        rows.get(1).put("years", -1);
        rows.get(2).put("on", 2);
        rows.get(3).put(TrainedCase.HOSTILE, Double.POSITIVE_INFINITY);
        rows.get(4).put("when", 1_700_000_000_000L);
        List<CProgram.Answer> answers = new CProgram(TrainedCase.POISSON.model().trained(), folder).predict(rows);
        assertClose(answers.get(0).outputs(), TrainedCase.POISSON.expected(rows.get(0)));
        assertThat(answers).extracting(CProgram.Answer::status).containsExactly(0, -1, -1, -1, -1);
    }

    @Test
    void aProgramSetsFieldsByNameAndLevelsByConstantWithoutAnyText() throws Exception {
        TableModel model = TrainedCase.NO_UNITS.model();
        Files.writeString(folder.resolve("kinds.c"), Exports.cSource(model, "2 kinds*/"));
        Files.writeString(folder.resolve("main.c"), """
                #include <stdio.h>
                #define MODEL_2_KINDS_NO_TEXT
                #include "kinds.c"

                int main(void) {
                    model_2_kinds_input row;
                    float outputs[MODEL_2_KINDS_OUTPUTS];
                    model_2_kinds_clear(&row);
                    row.prediction = MODEL_2_KINDS_LEVEL_PREDICTION_BLUE;
                    row.when = model_2_kinds_date(2020, 2, 29) + 5 * 3600;
                    row.on = 1;
                    if (model_2_kinds_predict(&row, outputs) != 0) return 1;
                    printf("%.9g", outputs[MODEL_2_KINDS_OUTPUT_MID]);
                    row.prediction = 99;
                    return model_2_kinds_classify(&row) == -1 && model_2_kinds_date(1900, 3, 1) == -2203891200 ? 0 : 2;
                }
                """);
        CProgram.gcc(folder, "-Os", "main.c", "-o", "main", "-lm");
        Map<String, Object> row = new HashMap<>(Map.of(
                "prediction", "Blue", "when", "2020-02-29 05:00", "on", true, "years", "", TrainedCase.HOSTILE, ""));
        assertThat(Double.parseDouble(
                        CProgram.run(new ProcessBuilder(folder.resolve("main").toString()))))
                .isCloseTo(model.predict(row).probabilities().get("mid"), within(1e-5));
    }
}
