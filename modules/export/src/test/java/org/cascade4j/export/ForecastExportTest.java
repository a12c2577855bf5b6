package org.cascade4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.export.internal.svg.Axis;
import org.cascade4j.tabular.Prediction;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.TrainingResult;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every export holds a trend. The Java class also continues series and widens its intervals, and ONNX refuses series. */
class ForecastExportTest {
    private static final LocalDate START = LocalDate.of(2020, 1, 6);
    private static final TableTrainer TRAINER =
            new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 0));
    private static final TrainingResult SERIES = TRAINER.withSeries("shop_id").train(sales());

    private static TableSource sales() {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder table = new StringBuilder("week,shop_id,price,sold\n");
        for (int row = 0; row < 12 * 130; row++) {
            double price = random.nextDouble(1, 2);
            int shop = row % 12;
            int week = row / 12;
            double sold = (50 + shop * week / 10.0 + 9 * Math.sin(week / 8.3)) / price * random.nextGaussian(1, 0.03);
            table.append(START.plusWeeks(week) + ",<b>" + shop + "," + price + "," + sold + "\n");
        }
        return TrainedCase.text(table.toString());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theJavaClassPredictsAndBoundsAsTheModelDoes(boolean withSeries, @TempDir Path folder) throws Exception {
        TableModel model = withSeries ? SERIES.model() : TRAINER.withoutSeries().fit(sales());
        assertThat(model.trained().extrapolation().trends()).isNotEmpty();
        assertThat(model.trained().extrapolation().shifts()).hasSize(2);
        Path source = Files.writeString(folder.resolve("Series.java"), Exports.javaSource(model, "", "Series"));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-Xlint:all", "-Werror", "-cp", folder.toString(), source.toString()))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            Class<?> exported = loader.loadClass("Series");
            for (int week : new int[] {-20, 60, 130, 150, 900}) {
                for (String shop : List.of("<b>3", "new")) {
                    Map<String, Object> row =
                            Map.of("week", START.plusWeeks(week), "shop_id", shop, "price", 0.5 + week % 3);
                    Prediction expected = model.predict(row);
                    assertThat((double[])
                                    exported.getMethod("predict", Map.class).invoke(null, row))
                            .containsExactly(new double[] {expected.value()}, within(1e-8));
                    assertThat(((double[][]) exported.getMethod("interval", Map.class, double.class)
                                            .invoke(null, row, 0.8))
                                    [0])
                            .containsExactly(
                                    new double[] {
                                        expected.interval(0.8).lower(),
                                        expected.interval(0.8).upper()
                                    },
                                    within(1e-8));
                }
            }
        }
    }

    @Test
    void onnxRefusesSeriesBeforeItWritesAnything() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThatThrownBy(() -> Exports.onnx(SERIES.model(), out))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("continues series");
        assertThat(out.size()).isZero();
    }

    @Test
    void theReportDrawsSomeSeriesUnderTheirNamesAsText() {
        assertThat(Report.of(SERIES, "sales").html())
                .contains("<h2>Forecasts</h2>", "80% interval", "<polygon", "&lt;b&gt;11")
                .doesNotContain("<b>");
        List<String> lines = Pattern.compile("<polyline [^>]*stroke-width=\"1.5\"[^>]*points=\"(.*?) \"")
                .matcher(Report.of(SERIES, "sales").html())
                .results()
                .map(line -> line.group(1))
                .toList();
        assertThat(lines.get(0))
                .as("the history, which the forecast joins")
                .endsWith(lines.get(1).split(" ", -1)[0]);
        assertThat(Axis.dates(
                                "",
                                LongStream.of(
                                                LocalDate.of(1981, 1, 1).toEpochDay(),
                                                LocalDate.of(2014, 1, 1).toEpochDay())
                                        .asDoubleStream())
                        .ticks())
                .extracting(Axis.Tick::label)
                .containsExactly("1990", "2000", "2010");
    }
}
