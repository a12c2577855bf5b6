package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.cascade4j.LossStep;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleTest {
    @ParameterizedTest
    @ValueSource(ints = {30, 80, 200})
    void theProgressLineFitsTheTerminalAndNamesItsMeasure(int width) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, width);
        try (TrainingDisplay display = new TrainingDisplay(console)) {
            display.checked(new LossStep(10, 16, "Poisson deviance", 0.5, 0.625, null));
            display.working("training 128 hidden units", 0.5);
        }
        String line = err.toString(StandardCharsets.UTF_8).replaceAll("\r|\\e\\[[?0-9]*[a-zA-Z]", "");
        assertThat(line).hasSizeLessThan(width).matches("\\[#+-+] training 128 .*");
        assertThat(line.endsWith("validation Poisson deviance 0.625")).isEqualTo(width >= 80);
    }
}
