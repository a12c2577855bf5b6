package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallModelCommandsTest {
    @TempDir
    static Path folder;

    private static Path model;

    @BeforeAll
    static void train() throws IOException {
        String rows = IntStream.range(0, 60)
                .mapToObj(row -> row % 20 + "," + (3.5 + 2 * (row % 20)) + "\n")
                .collect(Collectors.joining());
        model = folder.resolve("m.c4j");
        Ran.of(
                        "train",
                        Files.writeString(folder.resolve("rows.csv"), "area,price\n" + rows),
                        "-o",
                        model,
                        "--algorithm",
                        "cascor",
                        "--max-units",
                        0)
                .succeeded();
    }

    @Test
    void aCFileReplacesOnlyAnotherExportUnlessItIsForced() throws IOException {
        Path file = Files.writeString(folder.resolve("house prices.c"), "int main(void) { return 0; }\n");
        assertThat(Ran.of("export", model, "-o", file).err()).contains("is not a C export", "--force");
        assertThat(Files.readString(file)).startsWith("int main");
        Ran.of("export", model, "-o", file, "--force").succeeded();
        Ran.of("export", model, "-o", file).succeeded();
        assertThat(Files.readString(file)).contains("int house_prices_predict(", "float area;");
        assertThat(Ran.of("export", model, "-o", file, "--format", "svg").err()).contains("--force");
    }

    @Test
    void inspectPrintsTheFormulaAloneOrAsOneMoreKey() throws IOException {
        String formula = Ran.of("inspect", model, "--formula").succeeded().out();
        assertThat(formula).startsWith("price = ").contains(" * area\n");
        JsonNode json = JsonViews.MAPPER.readTree(
                Ran.of("inspect", model, "--formula", "--json").succeeded().out());
        assertThat(json.get("formula").asText()).isEqualTo(formula);
        assertThat(json.get("hidden_units").asInt()).isZero();
    }
}
