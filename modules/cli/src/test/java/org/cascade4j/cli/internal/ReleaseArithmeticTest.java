package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.Model;
import org.cascade4j.tabular.TableModel;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * For the same seed, the paper algorithms grow the network that release dea8d62 grows. Processors round differently,
 * so no fixture can show that: the release itself trains on this machine, from the checkout that {@code
 * -Dcascade4j.release} names.
 */
@EnabledIfSystemProperty(named = "cascade4j.release", matches = ".+")
class ReleaseArithmeticTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "example:two-spirals",
                "example:parity10-256 --algorithm cascor --seed 2",
                "example:checkerboard-250 --algorithm cascade2 --max-units 8",
                "example:cadd --algorithm casper --max-units 4 --seed 3",
                "example:cif --max-units 4",
                "example:cadd --max-units 3 --precision float64",
                "example:two-spirals --max-units 2 --engine nd4j"
            })
    void theSameSeedGrowsTheSameNetwork(String arguments) throws Exception {
        List<String> release = command(arguments, "released.c4j");
        release.add(
                0, Path.of(System.getProperty("cascade4j.release"), "cascade4j").toString());
        Process process = new ProcessBuilder(release).redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        Ran.of(command(arguments, "current.c4j").toArray()).succeeded();

        Model released = TableModel.load(folder.resolve("released.c4j")).model();
        Model current = TableModel.load(folder.resolve("current.c4j")).model();
        assertThat(released.hiddenUnits()).isPositive();
        assertThat(current.history()).isEqualTo(released.history());
        double[] row = new SplittableRandom(1).doubles(released.inputs()).toArray();
        assertThat(current.predict(row)).containsExactly(released.predict(row), within(1e-4));
    }

    private List<String> command(String arguments, String model) {
        List<String> command =
                new ArrayList<>(List.of("train", "-o", folder.resolve(model).toString()));
        command.addAll(List.of(arguments.split(" ")));
        return command;
    }
}
