package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Model;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.network.Network;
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
        assertThat(Cascade.of(current).topology())
                .isEqualTo(Cascade.of(released).topology());
        assertThat(storedWeights(current)).containsExactly(storedWeights(released));
    }

    /** The release kept float64 weights whatever the precision, where a model now keeps that of its training. */
    private static double[] storedWeights(Model model) {
        Network network = Cascade.of(model).network();
        return (model.settings().get(Setting.PRECISION) == Precision.FLOAT64 ? network : network.roundedToFloats())
                .weights();
    }

    private List<String> command(String arguments, String model) {
        List<String> command =
                new ArrayList<>(List.of("train", "-o", folder.resolve(model).toString()));
        command.addAll(List.of(arguments.split(" ")));
        return command;
    }
}
