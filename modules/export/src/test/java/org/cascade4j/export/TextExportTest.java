package org.cascade4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.TrainingResult;
import org.cascade4j.tabular.source.ColumnKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java class reads text as the model does, ONNX refuses it, and the report takes a text as one column. */
class TextExportTest {
    private static final TrainingResult TRAINED = new TableTrainer(
                    Settings.defaults().with(Setting.MAX_UNITS, 0))
            .withColumnKind(ColumnKind.TEXT, "note")
            .train(TrainedCase.text("note,size,kind\n"
                    + IntStream.range(0, 300)
                            .mapToObj(row -> List.of("très bon", "so-so 😐", "很差")
                                            .get(row % 3) + " no. " + row + "," + row % 7 + ",k" + row % 3 + "\n")
                            .collect(Collectors.joining())));

    @Test
    void theJavaClassPredictsAsTheModelDoes(@TempDir Path folder) throws Exception {
        Path source =
                Files.writeString(folder.resolve("Tokens.java"), Exports.javaSource(TRAINED.model(), "", "Tokens"));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-Xlint:all", "-Werror", "-cp", folder.toString(), source.toString()))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            Class<?> exported = loader.loadClass("Tokens");
            assertThat(exported.getField("COLUMNS").get(null)).isEqualTo(List.of("note", "size"));
            for (Object note : List.of("TRÈS bon!", "😐", "差", "NA", "", 12)) {
                Map<String, Object> row = Map.of("note", note, "size", 3);
                assertThat((double[]) exported.getMethod("predict", Map.class).invoke(null, row))
                        .containsExactly(
                                TRAINED.model().predict(row).probabilities().values().stream()
                                        .mapToDouble(each -> each)
                                        .toArray(),
                                within(1e-9));
            }
        }
    }

    @Test
    void onnxRefusesTextBeforeItWritesAnything() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThatThrownBy(() -> Exports.onnx(TRAINED.model(), out))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'note' as text");
        assertThat(out.size()).isZero();
        assertThatThrownBy(() -> Exports.formula(TRAINED.model())).hasMessageContaining("'note' as text");
    }

    @Test
    void theReportHasOneBarForTheText() {
        String html = Report.of(TRAINED, "notes").html();
        String importance = html.substring(html.indexOf("Permutation importance"));
        assertThat(importance.substring(0, importance.indexOf("</svg>"))).containsOnlyOnce(">note<");
    }
}
