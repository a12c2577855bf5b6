package org.cascade4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.export.internal.source.JavaExport;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.Interval;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaExportTest {
    private static TableModel german;
    private static TableModel patterned;
    private static URLClassLoader compiled;

    /** Compiles every class in one go, with no library, no warning and no encoding but ASCII. */
    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        german = spelled("dd/MM/yyyy", ReadOptions.defaults());
        patterned = spelled("yy-MM-dd", ReadOptions.defaults().withDatePattern("yy-MM-dd"));
        Map<String, String> sources = new LinkedHashMap<>();
        for (TrainedCase trained : TrainedCase.values()) {
            sources.put(trained.name(), Exports.javaSource(trained.model(), "a.b", trained.name()));
        }
        for (BuiltCase built : BuiltCase.values()) {
            sources.put(built.name(), JavaExport.source(built.model(), "a.b", built.name()));
        }
        // The code imports one Duration, and declares one Dates.
        sources.put("Duration", Exports.javaSource(german, "a.b", "Duration"));
        sources.put("Dates", Exports.javaSource(patterned, "a.b", "Dates"));
        List<String> arguments = new ArrayList<>(List.of(
                "-Xlint:all", "-Werror", "-encoding", "ascii", "-cp", folder.toString(), "-d", folder.toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            assertThat(source.getValue().length()).isLessThan(4_000_000);
            arguments.add(Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        compiled = new URLClassLoader(new URL[] {folder.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    }

    @AfterAll
    static void close() throws IOException {
        compiled.close();
    }

    /** A table with decimal commas, a unit, times of day, and dates in this pattern. */
    private static TableModel spelled(String datePattern, ReadOptions options) {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder csv = new StringBuilder("weight;price;day;clock;grade;y\n");
        for (int row = 0; row < 120; row++) {
            double weight = random.nextDouble(9);
            LocalDate day = LocalDate.of(2023, 1, 1).plusDays(random.nextInt(700));
            csv.append(String.format(
                    Locale.GERMANY,
                    "%.2f;%.1f €;%s;%02d:30;%s;%.2f\n",
                    weight,
                    random.nextDouble(50),
                    day.format(DateTimeFormatter.ofPattern(datePattern, Locale.ROOT)),
                    random.nextInt(24),
                    List.of("A", "b", "1,5").get(row % 3),
                    weight + day.getDayOfYear() / 50.0 + row % 3));
        }
        return new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 0))
                .fit(TrainedCase.text(csv.toString()).withOptions(options));
    }

    private static Object call(String className, String method, Map<String, ?> row) throws Exception {
        return compiled.loadClass("a.b." + className)
                .getMethod(method, Map.class)
                .invoke(null, row);
    }

    @ParameterizedTest
    @EnumSource
    void aTrainedModelPredictsTheSameFromValuesAndFromText(TrainedCase trained) throws Exception {
        assertThat(compiled.loadClass("a.b." + trained).getField("COLUMNS").get(null))
                .isEqualTo(trained.model().columns());
        for (Map<String, Object> row : TrainedCase.rows(100, 2)) {
            Map<String, Object> asText = new HashMap<>();
            row.forEach((name, cell) -> asText.put(
                    name.equals("when") ? "WHEN" : name,
                    " " + Objects.toString(cell, "n/a").toUpperCase(Locale.ROOT)));
            for (Map<String, Object> given : List.of(row, asText)) {
                assertThat((double[]) call(trained.name(), "predict", given))
                        .containsExactly(trained.expected(row), within(1e-9));
            }
            if (trained.model().task() == Task.CLASSIFICATION) {
                assertThat(call(trained.name(), "classify", row))
                        .isEqualTo(trained.model().predict(row).label());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void tablesEmbeddingsTreesAndLinksAgreeEvenAtTheirThresholds(BuiltCase built) throws Exception {
        Cascade cascade = built.model().cascade();
        for (double[] columns : BuiltCase.columns()) {
            assertThat((double[]) call(built.name(), "predict", BuiltCase.row(columns)))
                    .containsExactly(cascade.predict(cascade.encode(columns)), within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.9, 0.99})
    void intervalsAreTheModels(double level) throws Exception {
        TableModel model = TrainedCase.AUTO_VALUES.model();
        var interval = compiled.loadClass("a.b.AUTO_VALUES").getMethod("interval", Map.class, double.class);
        for (Map<String, Object> row : TrainedCase.rows(40, 2)) {
            double[][] bounds = (double[][]) interval.invoke(null, row, level);
            for (int target = 0; target < 2; target++) {
                Interval expected = model.predict(row).interval(model.targets().get(target), level);
                assertThat(bounds[target])
                        .containsExactly(new double[] {expected.lower(), expected.upper()}, within(1e-9));
            }
            assertThatThrownBy(() -> interval.invoke(null, row, 0.9999))
                    .hasCauseInstanceOf(IllegalArgumentException.class);
        }
    }

    /** The same cell as a plain value says what it must be read as; none means that it must be refused. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Duration | weight | 1,234      | 1.234000
            Duration | weight | 1.234      | 1234
            Duration | weight | 2.5        | 2.50
            Duration | weight | (2,5)      | -2.50
            Duration | weight | 2,5 kg     |
            Duration | weight | heavy      |
            Duration | weight | 1e999      |
            Duration | price  | 12,5 €     | 12.50
            Duration | price  | 12,5 $     |
            Duration | day    | 01/02/2024 | 2024-02-01
            Duration | day    | 3 Mar 24   | 2024-03-03
            Duration | day    | 02/13/2024 |
            Duration | day    | 30/02/2024 |
            Duration | clock  | 2:30 pm    | 14:30
            Duration | clock  | soon       |
            Duration | grade  | a          | A
            Duration | grade  | 1,50       | 1.5
            Dates    | day    | 24-03-15   | 2024-03-15
            Dates    | day    | 24-13-45   |
            """)
    void aCellIsReadAsInAMapAndInAFileOfOneRow(String className, String column, String cell, String plain)
            throws Exception {
        TableModel model = className.equals("Dates") ? patterned : german;
        Map<String, Object> row = new LinkedHashMap<>(
                Map.of("weight", "3", "price", "5 €", "day", "2023-06-20", "clock", "10:30", "grade", "b"));
        row.put(column, Objects.toString(plain, ""));
        Optional<Double> expected = plain == null
                ? Optional.empty()
                : Optional.of(model.predict(row).value());
        row.put(column, cell);
        Stream<Callable<Double>> ways = Stream.of(
                () -> model.predict(row).value(),
                () -> fromFile(model, TrainedCase.csv(List.of(row))),
                () -> ((double[]) call(className, "predict", row))[0]);
        assertThat(ways.map(JavaExportTest::unlessRefused)).allSatisfy(found -> {
            assertThat(found.isPresent()).isEqualTo(expected.isPresent());
            found.ifPresent(value -> assertThat(value).isCloseTo(expected.orElseThrow(), within(1e-9)));
        });
    }

    private static double fromFile(TableModel model, TableSource file) {
        try (var rows = new BatchPredictor(model).stream(file)) {
            return rows.findFirst().orElseThrow().prediction().orElseThrow().value();
        }
    }

    private static Optional<Double> unlessRefused(Callable<Double> prediction) {
        try {
            return Optional.of(prediction.call());
        } catch (Exception failure) {
            assertThat(failure instanceof InvocationTargetException ? failure.getCause() : failure)
                    .isInstanceOf(IllegalArgumentException.class);
            return Optional.empty();
        }
    }

    @Test
    void aRefusalNamesTheColumn() {
        Map<String, Object> row = TrainedCase.rows(1, 2).get(0);
        row.put("on", "perhaps");
        assertThatThrownBy(() -> call("SDCC", "predict", row)).cause().hasMessage("column 'on' cannot take 'perhaps'");
        row.remove("on");
        assertThatThrownBy(() -> call("SDCC", "predict", row)).cause().hasMessageContaining("lacks the column 'on'");
    }

    @Test
    void aNegativeExposureIsRefusedAsByTheModel() {
        Map<String, Object> row = TrainedCase.rows(1, 2).get(0);
        row.put("years", -1);
        assertThatThrownBy(() -> TrainedCase.POISSON.model().predict(row)).hasMessageContaining("is not an exposure");
        assertThatThrownBy(() -> call("POISSON", "predict", row)).cause().hasMessageContaining("is not an exposure");
    }

    @Test
    void namesThatWouldNotCompileAreRefused() {
        for (String name : List.of("my-model", "class", "record", "Math", "String", "java", "1st")) {
            assertThatThrownBy(() -> Exports.javaSource(german, "", name))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("cannot be its name");
        }
        assertThatThrownBy(() -> Exports.javaSource(german, "a;b", "Model")).hasMessageContaining("package name");
        assertThat(Exports.javaSource(german, "", "Model")).startsWith("import").contains("class Model {");
    }
}
