package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.Setting;
import org.cascade4j.tabular.ConfigFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the manual true to the code. */
class DocsTest {
    private static final Path ROOT = Path.of(System.getProperty("cascade4j.root"));
    /** Where the examples come from: this checkout, or the manual of a release. */
    private static final Path MANUAL = Path.of(System.getProperty("cascade4j.docs", ROOT.toString()));

    private static final String IMPORTS = """
            import java.nio.file.*;
            import java.sql.*;
            import java.time.Duration;
            import java.util.*;
            import java.util.stream.*;
            import org.cascade4j.*;
            import org.cascade4j.dl4j.*;
            import org.cascade4j.export.*;
            import org.cascade4j.tabular.*;
            import org.cascade4j.tabular.comparison.*;
            import org.cascade4j.tabular.drift.*;
            import org.cascade4j.tabular.source.*;
            import org.deeplearning4j.datasets.iterator.utilty.ListDataSetIterator;
            import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
            import org.deeplearning4j.nn.conf.layers.*;
            import org.deeplearning4j.nn.graph.ComputationGraph;
            import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
            import org.nd4j.linalg.api.buffer.DataType;
            import org.nd4j.linalg.api.ndarray.INDArray;
            import org.nd4j.linalg.dataset.DataSet;
            import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;
            import org.nd4j.linalg.factory.Nd4j;
            import static org.junit.jupiter.api.Assertions.*;
            """;

    @TempDir
    Path folder;

    static String blocks(String page, String language) throws IOException {
        String code = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(MANUAL.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        assertThat(code).as(page).isNotBlank();
        return code;
    }

    @Test
    void theJavaExamplesRun() throws Exception {
        Files.writeString(
                folder.resolve("Docs.java"),
                IMPORTS + "class Docs { public static void main(String[] arguments) throws Exception {\n"
                        + "Nd4j.getRandom().setSeed(1);\n" + blocks("docs/java.md", "java")
                        + "{\n" + blocks("README.md", "java") + "}}}");
        Path resources = Files.createDirectories(folder.resolve("src/main/resources"));
        Files.writeString(
                folder.resolve("houses.csv"),
                "area,town,price\n50,Hull,100\n60,Bath,300\n70,Hull,140\n80,Bath,400.5\n");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-ea:...",
                        "-cp",
                        resources + File.pathSeparator + System.getProperty("java.class.path"),
                        "Docs.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"docs/command-line.md", "docs/export.md"})
    void theCommandsRun(String page) throws IOException {
        for (String line : blocks(page, "sh").lines().toList()) {
            // A model is saved in the working folder, which a test cannot change.
            String command = line.replaceFirst("^\\./cascade4j ", "")
                    .replaceFirst("^train example:(\\S+)(?!.* -o )", "$0 -o $1.c4j");
            Ran.of(Arrays.stream(command.split(" "))
                            .map(word -> word.matches("[\\w-]+\\.(c4j|csv|html|onnx|java|zip|svg)")
                                    ? folder.resolve(word)
                                    : word)
                            .toArray())
                    .succeeded();
        }
    }

    @Test
    void everySettingIsListed() throws Exception {
        String page = Files.readString(ROOT.resolve("docs/settings.md"));
        for (Field constant : Setting.class.getFields()) {
            assertThat(page).contains("| `" + constant.get(null) + "` |");
        }
        assertThat(ConfigFile.read(Files.writeString(folder.resolve("c.yaml"), blocks("docs/settings.md", "yaml"))))
                .containsEntry("activations", "sigmoid,gaussian");
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        List<Path> pages;
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            pages = Stream.concat(docs, Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")))
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
        for (Path page : pages) {
            Pattern.compile("]\\((?!https?:)([^)#]+)")
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(link ->
                            assertThat(page.resolveSibling(link.group(1))).exists());
        }
    }
}
