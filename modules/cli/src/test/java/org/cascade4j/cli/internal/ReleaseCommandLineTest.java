package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cascade4j.cli.internal.ReleaseFilesTest.FIXTURES;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.TableModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Scripts written for release dea8d62 find its flags, config keys and JSON keys. */
class ReleaseCommandLineTest {
    /** The release listed these for an auto model too, though auto never read them. */
    private static final Pattern IGNORED_BY_AUTO = Pattern.compile("/settings/(activations|min_epochs|optimiser|pool"
            + "|lambda|weight_range|mu|(output|candidate)_(epsilon|decay|change)|patience|victory"
            + "|(score|index)_threshold|prime_offset|alpha|stage_change|keep_best_check):.*");

    @TempDir
    Path folder;

    @Test
    void everyFlagIsTakenAsItWas() throws IOException {
        CommandLine root = Main.commands(new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                Console.NO_TERMINAL));
        List<String> lines = Files.readAllLines(FIXTURES.resolve("flags.csv"));
        assertThat(lines.subList(1, lines.size())).isNotEmpty().allSatisfy(line -> {
            String[] cells = line.split(",", -1);
            CommandLine command =
                    cells[0].equals("cascade4j") ? root : root.getSubcommands().get(cells[0]);
            assertThat(command).isNotNull();
            OptionSpec flag = command.getCommandSpec().optionsMap().get(cells[1]);
            assertThat(flag).isNotNull();
            assertThat(flag.arity().max() > 0).as("takes a value").isEqualTo(Boolean.parseBoolean(cells[2]));
            if (Boolean.parseBoolean(cells[3])) {
                assertThat(flag.isMultiValue()).as("repeats").isTrue();
            }
        });
    }

    @Test
    void everyConfigKeyIsTaken() throws Exception {
        Path config = FIXTURES.resolve("every-key.yaml");
        Path model = folder.resolve("model.c4j");
        Ran.of("train", FIXTURES.resolve("flats.csv"), "--config", config, "-o", model)
                .succeeded();
        Settings used = TableModel.load(model).model().settings();
        assertThat(used.get(Setting.POOL)).isEqualTo(6);
        assertThat(used.get(Setting.MU)).isEqualTo(1.75);

        for (String line : Files.readAllLines(config)) {
            String[] keyAndValue = line.split(": ", 2);
            Setting<?> setting = (Setting<?>) Setting.class
                    .getField(keyAndValue[0].toUpperCase(Locale.ROOT))
                    .get(null);
            Settings changed = Settings.defaults().with(keyAndValue[0], keyAndValue[1].replaceAll("[\\[\\] ]", ""));
            assertThat(setting.key()).isEqualTo(keyAndValue[0]);
            assertThat(changed).as(line).isNotEqualTo(Settings.defaults());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "evaluate-classes, evaluate @auto-classes.c4j @flats.csv",
        "evaluate-values, evaluate @auto-values.c4j @flats.csv",
        "inspect, inspect @auto-weighted.c4j",
        "doctor, doctor",
        "train-classes, train @flats.csv -o MODEL --max-units 2 --test @flats.csv",
        "train-values, train @numbers.csv -o MODEL --algorithm sdcc --max-units 2",
        "compare, 'compare @numbers.csv --algorithm sdcc,cascor --max-units 1 --runs 3'",
        "compare-folds, compare @flats.csv --algorithm sdcc --max-units 1 --folds 2",
        "reproduce, reproduce sdcc --only two-spirals --runs 2"
    })
    void everyJsonKeyIsStillThere(String name, String command) throws IOException {
        Object[] arguments = Arrays.stream((command + " --json").split(" "))
                .map(word -> word.startsWith("@") ? FIXTURES.resolve(word.substring(1)) : word)
                .map(word -> word.equals("MODEL") ? folder.resolve("model.c4j") : word)
                .toArray();
        Set<String> released = keys(new ObjectMapper()
                .readTree(FIXTURES.resolve("json/" + name + ".json").toFile()));
        released.removeIf(IGNORED_BY_AUTO.asMatchPredicate());
        assertThat(keys(Ran.of(arguments).json())).containsAll(released);
    }

    /** The path and JSON type of each value that is not null. An array's items share one path. */
    private static Set<String> keys(JsonNode root) {
        Set<String> keys = new TreeSet<>();
        addKeys(root, "", keys);
        return keys;
    }

    private static void addKeys(JsonNode node, String path, Set<String> keys) {
        if (!node.isNull()) {
            keys.add(path + ": " + node.getNodeType());
        }
        if (node.isArray()) {
            node.forEach(item -> addKeys(item, path + "/*", keys));
        }
        node.properties().forEach(field -> addKeys(field.getValue(), path + "/" + field.getKey(), keys));
    }

    /** A switch over one of these that was complete for the release must stay complete. */
    @ParameterizedTest
    @CsvSource({
        "Activation, SIGMOID GAUSSIAN RELU",
        "Algorithm, AUTO CASCOR SDCC CASCADE2 CASPER ACASPER",
        "Engine, AUTO CPU ND4J CUDA",
        "Optimiser, QUICKPROP RPROP",
        "Output, SIGMOID LINEAR SOFTMAX LOGISTIC",
        "Precision, FLOAT32 FLOAT64",
        "StopReason, VICTORY NO_IMPROVEMENT MAX_UNITS MEMORY TIME_LIMIT INTERRUPTED",
        "Victory, BITS INDEX NONE",
        "tabular.Task, CLASSIFICATION REGRESSION"
    })
    void everyEnumHasTheSameConstants(String name, String constants) throws ClassNotFoundException {
        assertThat(Arrays.asList(Class.forName("org.cascade4j." + name).getEnumConstants()))
                .map(constant -> ((Enum<?>) constant).name())
                .containsExactlyInAnyOrder(constants.split(" "));
    }
}
