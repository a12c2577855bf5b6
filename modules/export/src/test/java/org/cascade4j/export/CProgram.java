package org.cascade4j.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cascade4j.export.internal.c.CExport;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.InputColumn;

/** An exported C file, compiled by gcc with every warning as an error, and a driver that uses it as a header. */
final class CProgram {
    private static final Pattern FIELD = Pattern.compile("(?m)^ {4}(float|double|int64_t|int32_t) (\\w+);");

    private final Path folder;
    private final List<String> columns;
    private final List<String> types = new ArrayList<>();

    /**
     * What the file made of one row.
     *
     * @param label the most probable class; empty for values
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Answer(int status, double[] outputs, String label) {}

    CProgram(TrainedModel model, Path folder, String... flags) throws IOException, InterruptedException {
        this.folder = folder;
        columns = model.schema().features().stream().map(InputColumn::name).toList();
        String source = CExport.source(model, "it");
        StringBuilder reading = new StringBuilder();
        Matcher field = FIELD.matcher(source.substring(0, source.indexOf("\n} it_input;")));
        while (field.find()) {
            int category = Collections.frequency(types, "int32_t");
            types.add(field.group(1));
            reading.append("if (!next(text)) return 0;\nif (strcmp(text, \"\\1\")) row.%s = %s;\n"
                    .formatted(
                            field.group(2),
                            field.group(1).equals("int32_t")
                                    ? "it_level(" + category + ", text)"
                                    : "(" + field.group(1) + ") atof(text)"));
        }
        assertThat(types).hasSameSizeAs(columns);
        Files.writeString(folder.resolve("it.c"), source);
        Files.writeString(folder.resolve("main.c"), """
                #include <stdio.h>
                #include <stdlib.h>
                #include <string.h>
                #define IT_DECLARATIONS_ONLY
                #include "it.c"

                static int next(char *text) {
                    int character;
                    while ((character = getchar()) > 0) *text++ = (char) character;
                    *text = 0;
                    return character == 0;
                }

                int main(void) {
                    static char text[10000];
                    for (;;) {
                        it_input row;
                        float outputs[IT_OUTPUTS];
                        int status;
                        it_clear(&row);
                        READING
                        printf("%d", status = it_predict(&row, outputs));
                        for (int i = 0; status == 0 && i < IT_OUTPUTS; i++) printf(" %.9g", outputs[i]);
                        printf("|%s%c", status == 0 ? LABEL : "", 0);
                    }
                }
                """.replace(
                        "LABEL", model.schema().isClassification() ? "it_output_names[it_classify(&row)]" : "\"\"")
                .replace("READING", reading));
        gcc(
                folder,
                Stream.concat(Stream.of(flags), Stream.of("it.c", "main.c", "-o", "main", "-lm"))
                        .toArray(String[]::new));
    }

    /** The code, constants and data of the export. */
    static int compiledBytes(TrainedModel model, Path folder) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("it.c"), CExport.source(model, "it"));
        gcc(folder, "-O2", "-c", "it.c");
        String sizes = run(new ProcessBuilder("size", "it.o").directory(folder.toFile()));
        return Integer.parseInt(sizes.lines().toList().get(1).strip().split("\\s+", -1)[3]);
    }

    /** Those of its code and unwinding tables alone. */
    static int codeBytes(TrainedModel model, Path folder) throws IOException, InterruptedException {
        compiledBytes(model, folder);
        return run(new ProcessBuilder("size", "-A", "it.o").directory(folder.toFile()))
                .lines()
                .filter(section -> section.startsWith(".text") || section.startsWith(".eh_frame"))
                .mapToInt(section -> Integer.parseInt(section.split("\\s+", -1)[1]))
                .sum();
    }

    static boolean hasCompiler() {
        try {
            return new ProcessBuilder("gcc", "--version")
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException | InterruptedException absent) {
            return false;
        }
    }

    static void gcc(Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("gcc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"));
        command.addAll(List.of(arguments));
        assertThat(run(new ProcessBuilder(command).directory(folder.toFile()))).isEmpty();
    }

    static String run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }

    /** A null cell's field is left as it was cleared. */
    List<Answer> predict(List<Map<String, Object>> rows) throws IOException, InterruptedException {
        StringBuilder cells = new StringBuilder();
        rows.forEach(row ->
                columns.forEach(column -> cells.append(text(row.get(column))).append('\0')));
        Path input = Files.writeString(folder.resolve("rows"), cells);
        String printed = run(new ProcessBuilder(folder.resolve("main").toString()).redirectInput(input.toFile()));
        List<Answer> answers = Pattern.compile("\0")
                .splitAsStream(printed)
                .map(CProgram::answer)
                .toList();
        assertThat(answers).hasSameSizeAs(rows);
        return answers;
    }

    private static Answer answer(String printed) {
        String[] parts = printed.split("\\|", 2);
        double[] numbers = Pattern.compile(" ")
                .splitAsStream(parts[0])
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Answer((int) numbers[0], Arrays.copyOfRange(numbers, 1, numbers.length), parts[1]);
    }

    private static String text(Object cell) {
        if (cell instanceof LocalDateTime time) {
            return Long.toString(time.toEpochSecond(ZoneOffset.UTC));
        }
        return cell instanceof Boolean truth ? (truth ? "1" : "0") : Objects.toString(cell, "\1");
    }
}
