package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.tabular.internal.display.Words;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CommandsTest {
    @TempDir
    Path folder;

    private Path data;
    private Path model;

    @BeforeEach
    void writeData() throws IOException {
        data = Files.writeString(folder.resolve("data.csv"), Ran.table(400));
        model = folder.resolve("m.c4j");
    }

    private static List<String> keys(JsonNode node) {
        return node.properties().stream().map(Map.Entry::getKey).toList();
    }

    @ParameterizedTest
    @EnumSource(Algorithm.class)
    void trainEvaluatePredictAndInspectAgree(Algorithm algorithm) throws IOException {
        Path test = Files.writeString(folder.resolve("test.csv"), Ran.table(200));
        JsonNode trained = Ran.of(
                        "train", data, "-o", model, "--algorithm", Words.of(algorithm), "--test", test, "--json")
                .json();
        assertThat(keys(trained))
                .contains(
                        "algorithm",
                        "engine",
                        "task",
                        "hidden_units",
                        "layers",
                        "connections",
                        "epochs",
                        "connection_crossings",
                        "seconds");
        assertThat(keys(trained.get("metrics"))).containsExactly("train", "validation", "test");
        JsonNode evaluated = Ran.of("evaluate", model, test, "--json").json();
        assertThat(evaluated).isEqualTo(trained.at("/metrics/test"));
        assertThat(evaluated.get("error_rate").asDouble()).isLessThan(0.15);

        List<String> predicted = Ran.withInput(Ran.table(200), "predict", model, "-", "--id", "side")
                .succeeded()
                .out()
                .lines()
                .toList();
        assertThat(predicted.get(0)).isEqualTo("prediction,probability_other,probability_same,side");
        long wrong = predicted.stream()
                .skip(1)
                .filter(line -> !line.endsWith(line.substring(0, line.indexOf(','))))
                .count();
        assertThat((double) wrong / 200).isEqualTo(evaluated.get("error_rate").asDouble());
        assertThat(Ran.of("inspect", model, "--json").json().get("connections")).isEqualTo(trained.get("connections"));
        assertThat(Ran.of("inspect", model).succeeded().out()).contains("kept", "data SHA-256");
        assertThat(Ran.of("evaluate", model, test).succeeded().out()).contains("precision", "Confusion matrix");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("data.csv", "test.csv", "m.c4j");
    }

    @Test
    void aFlagOverridesTheConfigWhichOverridesTheExample() throws IOException {
        Path config = Files.writeString(folder.resolve("c.yaml"), "max_units: 3\npool: 4\n");
        Ran.of("train", "example:two-spirals", "-o", model, "--config", config, "--max-units", 2)
                .succeeded();
        JsonNode settings = Ran.of("inspect", model, "--json").json().get("settings");
        assertThat(Stream.of("max_units", "pool", "optimiser")
                        .map(key -> settings.get(key).asText()))
                .containsExactly("2", "4", "quickprop");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "2|no such file|train nowhere.csv",
                "2|did you mean 'side'|train DATA --target sides",
                "2|did you mean '--target'|train DATA --taget side",
                "2|max_units must be|train DATA --max-units -1",
                "2|no example 'spirals'|train example:spirals",
                "2|is not a number|train DATA --task regression",
                "2|needs validation rows|train DATA --algorithm casper --set validation_fraction=0",
                "2|is negative, which the poisson loss cannot fit; --skip-bad-rows|train DATA --target a --loss poisson",
                "2|is for regression|train DATA --task classification --log-target",
                "2|cuda engine cannot run|train DATA --engine cuda",
                "1|diverged|train DATA --target b --algorithm cascor --set optimiser=quickprop --set output_epsilon=1e12"
            })
    void aFailureIsOneLineAndLeavesTheModelAlone(int code, String cause, String command) throws IOException {
        Files.writeString(model, "precious");
        Ran ran = Ran.of(Stream.concat(
                        Arrays.stream(command.split(" ")).map(word -> word.equals("DATA") ? data : word),
                        Stream.of("-o", model, "--force"))
                .toArray());
        assertThat(ran.code()).isEqualTo(code);
        assertThat(ran.out()).isEmpty();
        assertThat(ran.err().lines().reduce((first, last) -> last).orElseThrow())
                .startsWith("cascade4j: ")
                .contains(cause);
        assertThat(model).hasContent("precious");
    }

    @Test
    void anOutputThatCannotOrMustNotBeWrittenIsFoundBeforeTraining() {
        assertThat(Ran.of("train", data, "-o", folder.resolve("no/m")).err().lines())
                .singleElement()
                .asString()
                .contains("its folder does not exist");
        assertThat(Ran.of("train", data, "-o", folder).err().lines())
                .singleElement()
                .asString()
                .contains("it is a folder");
        assertThat(Ran.of("train", data, "-o", data).code()).isEqualTo(2);
        assertThat(data).hasContent(Ran.table(400));
    }

    @Test
    void compareRunsEveryVariantOnTheSameFolds() throws IOException {
        JsonNode results = Ran.of(
                        "compare", data, "--algorithm", "cascor,sdcc", "--folds", 3, "--max-units", 0, "--json")
                .json();
        assertThat(results.findValuesAsText("variant")).containsExactly("cascor", "sdcc");
        assertThat(results.at("/1/runs").asInt()).isEqualTo(3);
        assertThat(results.at("/1/measures/error_percent/mean").asDouble())
                .isPositive()
                .isEqualTo(results.at("/0/measures/error_percent/mean").asDouble());
        assertThat(results.at("/1/measures/error_percent/p_value").asDouble()).isEqualTo(1);
        assertThat(results.at("/1/measures/log_loss/values"))
                .hasSize(3)
                .isEqualTo(results.at("/0/measures/log_loss/values"));
    }

    @Test
    void compareTriesEachValueOfASetting() throws IOException {
        JsonNode results = Ran.of(
                        "compare",
                        "example:two-spirals",
                        "--vary",
                        "activations=tanh,[relu,tanh]",
                        "--runs",
                        1,
                        "--max-units",
                        1,
                        "--json")
                .json();
        assertThat(results.findValuesAsText("variant")).containsExactly("activations=tanh", "activations=[relu,tanh]");
        assertThat(Ran.of("compare", "example:two-spirals", "--vary", "lambda=1,0.5", "--lambda", 1)
                        .err())
                .contains("lambda is both set and varied");
    }

    @Test
    void inspectGivesEachUnitsKind() throws IOException {
        Ran.of("train", data, "-o", model, "--algorithm", "casper", "--max-units", 0)
                .succeeded();
        assertThat(Ran.of("inspect", model, "--json").json().get("activations")).isEmpty();
        Ran.of(
                        "train",
                        "example:two-spirals",
                        "-o",
                        model,
                        "--max-units",
                        3,
                        "--lambda",
                        0,
                        "--set",
                        "pool=2",
                        "--set",
                        "activations=[gaussian,tanh]")
                .succeeded();
        assertThat(Ran.of("inspect", model).succeeded().out()).contains("layer 1: gaussian, tanh, gaussian\n");
        assertThat(Ran.of("inspect", model, "--json").json().get("activations"))
                .hasToString("[[\"gaussian\",\"tanh\",\"gaussian\"]]");
    }

    @Test
    void aSettingThatTheAlgorithmIgnoresIsWarnedOfAndNotShown() {
        assertThat(Ran.of("train", data, "-o", model, "--max-units", 0, "--set", "rule_trees=0", "--lambda", 0.5)
                        .succeeded()
                        .err())
                .contains("warning: the setting lambda has no effect on auto");
        assertThat(Ran.of("inspect", model).succeeded().out())
                .contains("dropout")
                .doesNotContain("lambda", "sigmoid", "rprop");
        assertThat(Ran.of("train", "example:two-spirals", "-o", model, "--max-units", 1)
                        .succeeded()
                        .err())
                .doesNotContain("warning");
    }

    @Test
    void predictionsCanBeParquet() throws IOException {
        Path written = folder.resolve("p.parquet");
        Ran.of("train", data, "-o", model, "--algorithm", "sdcc", "--max-units", 1)
                .succeeded();
        Ran.of("predict", model, data, "--id", "a", "--id", "b", "--id", "side", "-o", written)
                .succeeded();
        assertThat(Files.readString(written, StandardCharsets.ISO_8859_1)).startsWith("PAR1");
        assertThat(Ran.of("evaluate", model, written, "--json").json())
                .isEqualTo(Ran.of("evaluate", model, data, "--json").json());
    }

    @Test
    void reproducePrintsThePapersFigureBesideOurs() throws IOException {
        JsonNode results = Ran.of("reproduce", "sdcc", "--only", "two-spirals,sonar", "--runs", 1, "--json")
                .json();
        assertThat(results.at("/0/skipped").asText()).contains("cmu/sonar-train.csv");
        assertThat(keys(results.at("/7/measures/hidden_units")))
                .contains("mean", "sd", "median", "min", "max", "published");
        assertThat(Ran.of("reproduce", "sdcc", "--only", "two-spirals", "--runs", 1, "--markdown")
                        .succeeded()
                        .out())
                .contains("| two-spirals | cascor |", "(13.4)");
    }

    @ParameterizedTest
    @CsvSource({"m.onnx,probabilities", "m.zip,cascade4j-columns.json", "Sides.java,class Sides", "m.svg,<svg"})
    void exportChoosesTheFormatByTheExtension(String name, String expected) throws IOException {
        Ran.of("train", data, "-o", model, "--algorithm", "sdcc", "--max-units", 2)
                .succeeded();
        Ran.of("export", model, "-o", folder.resolve(name)).succeeded();
        assertThat(Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1))
                .contains(expected);
        assertThat(Ran.of("export", model, "-o", folder.resolve("m.bin")).err()).contains("give --format");
    }

    @Test
    void aReportIsWrittenBesideTheModel() {
        Path page = folder.resolve("r.html");
        Ran.of("train", data, "-o", model, "--algorithm", "acasper", "--max-units", 2, "--report", page)
                .succeeded();
        assertThat(page).content(StandardCharsets.UTF_8).contains("Cascade4j on data.csv", "<svg");
    }

    @Test
    void completionKnowsTheCommandsAndFlags() {
        assertThat(Ran.of("completion").succeeded().out()).contains("reproduce", "--max-units");
    }

    @Test
    void doctorReportsEveryEngine() throws IOException {
        JsonNode found = Ran.of("doctor", "--json").json();
        assertThat(keys(found)).contains("java", "backend", "blas");
        assertThat(found.at("/engines/cpu/available").asBoolean()).isTrue();
        assertThat(keys(found.at("/engines/cuda"))).containsExactly("available", "reason");
    }

    @ParameterizedTest
    @CsvSource({
        "titanic_train.csv,Survived,891,0.25",
        "penguins_raw.csv,Species,344,0.05",
        "winequality-white.csv,quality,4898,0.8",
        "adult-test.csv,,16281,0.17",
        "auto-mpg.data,mpg,398,0.25",
        "autos.arff,symboling,205,0.45",
        "agaricus.txt.train,,6513,0.01",
        "robot.train,,374,0.8"
    })
    void publicFilesTrainAsFound(String name, String target, int rows, double worst) throws IOException {
        Path file = Path.of(System.getProperty("cascade4j.data"), "as-found", name);
        assumeTrue(Files.exists(file));
        Stream<String> flags = target == null ? Stream.empty() : Stream.of("--target", target);
        JsonNode held = Ran.of(Stream.concat(Stream.of("train", file, "-o", model, "--json"), flags)
                        .toArray())
                .json()
                .at("/metrics/validation");
        assertThat(held.get(held.has("fvu") ? "fvu" : "error_rate").asDouble()).isLessThan(worst);
        assertThat(Ran.of("evaluate", model, file, "--json").json().get("rows").asInt())
                .isEqualTo(rows);
        assertThat(Ran.of("predict", model, file).succeeded().out().lines()).hasSize(rows + 1);
    }
}
