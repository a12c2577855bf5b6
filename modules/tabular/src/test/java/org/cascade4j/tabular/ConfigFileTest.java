package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Settings;
import org.cascade4j.internal.util.Names;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ConfigFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "max_unit: 3|line 1: unknown setting 'max_unit'; did you mean 'max_units'?",
                "seed: 1\\npool: 0|line 2: pool must be",
                "pool: 2\\npool: 3|once",
                "pool: {a: 1}|one plain value",
                "pool = 3|must hold lines",
                "a: 'b|not valid YAML"
            })
    void aBadConfigIsRefusedWithItsLine(String text, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("c.yaml"), text.replace("\\n", "\n"));
        assertThatThrownBy(() -> ConfigFile.read(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @EnumSource(names = {"CASCOR", "SDCC", "CASPER", "ACASPER"})
    void thePaperConfigsAreThePaperSettings(Algorithm algorithm) {
        Path file = Path.of(System.getProperty("cascade4j.root"), "configs", "paper-" + Names.of(algorithm) + ".yaml");
        assertThat(ConfigFile.load(file)).isEqualTo(Settings.paper(algorithm));
    }
}
