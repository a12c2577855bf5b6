package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;

/** What a command did, run in this JVM. */
record Ran(int code, String out, String err) {
    static Ran of(Object... arguments) {
        return withInput("", arguments);
    }

    static Ran withInput(String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err, Console.NO_TERMINAL);
        int code =
                Main.run(console, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Ran(code, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    Ran succeeded() {
        assertThat(code).as(err).isZero();
        return this;
    }

    JsonNode json() throws IOException {
        return JsonViews.MAPPER.readTree(succeeded().out);
    }

    /** A table whose class is the quadrant of two noisy columns. */
    static String table(int rows) {
        SplittableRandom random = new SplittableRandom(rows);
        StringBuilder text = new StringBuilder("a,b,side\n");
        for (int row = 0; row < rows; row++) {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            text.append(a)
                    .append(',')
                    .append(100 * b)
                    .append(a * b + 0.02 * random.nextGaussian() > 0 ? ",same\n" : ",other\n");
        }
        return text.toString();
    }
}
