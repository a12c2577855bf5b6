package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cascade4j.tabular.TableModel;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The models and checkpoints that release dea8d62 wrote still work. */
class ReleaseFilesTest {
    static final Path FIXTURES = Path.of("src/test/resources/release-dea8d62");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "auto-value, new-flats.csv",
        "auto-values, new-flats.csv",
        "auto-classes, new-flats.csv",
        "auto-labels, new-flats.csv",
        "auto-weighted, new-flats.csv",
        "auto-deep, numbers.csv"
    })
    void aModelPredictsAsItDidAlsoOnceSavedAgain(String name, String table) throws IOException {
        Path model = FIXTURES.resolve(name + ".c4j");
        List<String> expected = Files.readAllLines(FIXTURES.resolve(name + ".predictions.csv"));
        assertSameCells(Ran.of("predict", model, FIXTURES.resolve(table)), expected, 1e-8);

        // Saving may round the weights to float32.
        TableModel.load(model).save(folder.resolve("saved.c4j"));
        assertSameCells(Ran.of("predict", folder.resolve("saved.c4j"), FIXTURES.resolve(table)), expected, 0.01);
    }

    private static void assertSameCells(Ran predict, List<String> expected, double percent) {
        List<String> actual = predict.succeeded().out().lines().toList();
        assertThat(actual).hasSameSizeAs(expected);
        for (int line = 0; line < expected.size(); line++) {
            String[] expectedCells = expected.get(line).split(",", -1);
            String[] actualCells = actual.get(line).split(",", -1);
            assertThat(actualCells).hasSameSizeAs(expectedCells);
            for (int cell = 0; cell < expectedCells.length; cell++) {
                if (Character.isLetter(expectedCells[cell].charAt(0))) {
                    assertThat(actualCells[cell]).isEqualTo(expectedCells[cell]);
                } else {
                    assertThat(Double.parseDouble(actualCells[cell]))
                            .as("line %d, cell %d", line + 1, cell + 1)
                            .isCloseTo(Double.parseDouble(expectedCells[cell]), withinPercentage(percent));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "default-value, numbers.csv, ''",
        "default-classes, flats.csv, ''",
        "default-sdcc, flats.csv, --algorithm sdcc --target rent --weight copies"
    })
    void aCheckpointResumesWithTheCommandThatMadeIt(String name, String table, String flags) throws IOException {
        Path model = folder.resolve("model.c4j");
        Path checkpoint = Files.copy(FIXTURES.resolve(name + ".checkpoint"), folder.resolve("model.c4j.checkpoint"));
        JsonNode before = new ObjectMapper().readTree(checkpoint.toFile()).at("/checkpoint/history");
        List<Object> command = new ArrayList<>(List.of("train", FIXTURES.resolve(table), "-o", model, "--resume"));
        if (!flags.isEmpty()) {
            command.addAll(List.of(flags.split(" ")));
        }
        Ran.of(command.toArray()).succeeded();

        JsonNode after = Ran.of("inspect", model, "--json").json().get("history");
        assertThat(after.size()).isGreaterThan(before.size());
        for (int step = 0; step < before.size(); step++) {
            for (String key : List.of("hidden_units", "epochs", "train_error", "validation_error")) {
                assertThat(after.get(step).get(key))
                        .as("%s of step %d", key, step)
                        .isEqualTo(before.get(step).get(key));
            }
        }
        assertThat(checkpoint).doesNotExist();
    }
}
