package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cascade4j.tabular.internal.Tables.source;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rows on a pipe that stays open are answered as they arrive. A row that is not answered hangs its test. */
@Timeout(60)
class OpenPipeTest {
    private static TableModel train(String table) {
        return new TableTrainer(Settings.defaults()
                        .with(Setting.ALGORITHM, Algorithm.CASCOR)
                        .with(Setting.MAX_UNITS, 0))
                .fit(source(table));
    }

    private static String lines(IntFunction<String> line) {
        return IntStream.range(0, 40).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    /** Each message must bring one more answer, and they must be those of the whole text. */
    private static void converse(TableModel model, String... messages) throws Exception {
        Pipe questions = Pipe.open();
        Pipe answers = Pipe.open();
        CompletableFuture<?> done = CompletableFuture.runAsync(
                () -> new BatchPredictor(model)
                        .writeCsv(
                                TableSource.of("the pipe", Channels.newInputStream(questions.source())),
                                Channels.newOutputStream(answers.sink())),
                task -> new Thread(task).start());
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        new BatchPredictor(model).writeCsv(source(String.join("", messages)), whole);
        List<String> expected = whole.toString(StandardCharsets.UTF_8).lines().toList();
        try (BufferedReader heard = new BufferedReader(Channels.newReader(answers.source(), StandardCharsets.UTF_8))) {
            for (int index = 0; index < messages.length; index++) {
                questions.sink().write(StandardCharsets.UTF_8.encode(messages[index]));
                if (index == 0) {
                    assertThat(heard.readLine()).isEqualTo(expected.get(0));
                }
                assertThat(heard.readLine()).isEqualTo(expected.get(index + 1));
            }
            questions.sink().close();
            done.get();
        }
        assertThat(expected).hasSize(messages.length + 1);
    }

    @Test
    void delimitedRowsEvenAfterBlankLinesOrBeforeHalfARow() throws Exception {
        converse(
                train("x;note;y\n" + lines(row -> row + ",5;" + (row % 2 == 0 ? "a" : "b") + ";" + 2 * row)),
                "x;note\r\n1,5;a\r\n",
                "2,5;b\r\n\r\n",
                "# a comment\n3,5;a\n4,",
                "5;b\n5,5;\"a\n",
                "b\"\n",
                "6,5;b\n");
    }

    @Test
    void libsvmAndArffRows() throws Exception {
        converse(train(lines(row -> row * 1.5 + " 1:" + row + " 2:" + row % 3)), "0 1:5 2:1\n", "0 1:6\n");
        converse(
                train("x,y\n" + lines(row -> row + "," + row * 1.5)),
                "@relation r\n@attribute x numeric\n@data\n1\n",
                "2\n");
    }
}
