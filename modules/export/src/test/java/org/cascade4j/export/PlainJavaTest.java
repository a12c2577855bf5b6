package org.cascade4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import javax.tools.ToolProvider;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.export.internal.source.JavaExport;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.Interval;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PlainJavaTest {
    private static final List<String> NUMBER_SPELLINGS = List.of(
            "1",
            "0",
            "-0",
            "1,234",
            "1.234",
            "1,234.5",
            "1.234,5",
            "1 234",
            "1'234.5",
            "1’234",
            "12,34,567",
            "1,2,3",
            ".5",
            ",5",
            "5.",
            "+5",
            "−5",
            "–5",
            "１２",
            "007",
            "1e3",
            "1E-3",
            "1e999",
            "0x10",
            "1d",
            "Infinity",
            "NaN",
            "n/a",
            "<NA>",
            "?",
            "-",
            "--",
            "-200",
            "-200.0",
            "-200 €",
            "2,5 €",
            "€2.5",
            "-€2",
            "€-2",
            "-€-2",
            "2 $",
            "2 kg",
            "2KG",
            "EUR 2",
            "5%",
            "(5)",
            "(5 kg)",
            "€(5,5)",
            "(5) €",
            "(-5)",
            "5-",
            "€ -",
            "- €",
            "$-",
            "<5",
            "<= 5,25",
            "≥5",
            ">5 kg",
            "5+",
            "5+ kg",
            "< €-",
            "<(5)",
            "<1e3",
            "true",
            "FALSE",
            "Yes",
            "n",
            "T",
            "1.0",
            "2",
            "heavy",
            "5 5",
            "\u00a05\u00a0",
            "\u200b5",
            "2024-01-01",
            "12:30",
            "24-03-15");

    private static final List<String> LEVEL_SPELLINGS = List.of(
            "New York",
            " new  york ",
            "NEW\u00a0YORK",
            "ＨＵＬＬ",
            "hull",
            "Hull\u200b",
            "Straße",
            "STRASSE",
            "b 52",
            "B52",
            "NA",
            "null",
            "",
            " ",
            "7",
            "true",
            "York");

    private static final Map<String, TableModel> TABLES = new HashMap<>();
    private static final Map<String, String> SOURCES = new HashMap<>();
    private static URLClassLoader compiled;

    /** The classes that are named after the JDK's types, and after a helper, use those too. */
    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        TableTrainer trainer = new TableTrainer(
                Settings.defaults().with(Setting.ALGORITHM, Algorithm.CASCOR).with(Setting.MAX_UNITS, 0));
        TABLES.put("Pattern", trainer.withMatchCase(true).fit(table(Locale.ROOT, "NA")));
        TABLES.put("Calibration", trainer.withMissing("-200").fit(table(Locale.GERMANY, "Hull")));
        TABLES.put("Measure", trainer.fit(dated()));
        TABLES.forEach((name, model) -> SOURCES.put(name, Exports.javaSource(model, "", name)));
        TABLES.put("Dates", TABLES.get("Measure"));
        SOURCES.put("Dates", JavaExport.packed(TABLES.get("Dates").trained(), "Dates"));
        SOURCES.put("Duration", JavaExport.packed(SmallCase.SIGMOID_OUTPUT.model(), "Duration"));
        for (SmallCase small : SmallCase.values()) {
            SOURCES.put(small.name(), JavaExport.source(small.model(), "", small.name()));
        }
        List<String> arguments =
                new ArrayList<>(List.of("-Xlint:all", "-Werror", "-encoding", "ascii", "-cp", folder.toString()));
        for (Map.Entry<String, String> source : SOURCES.entrySet()) {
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

    private static TableSource table(Locale locale, String lastTown) {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder table = new StringBuilder("plain;weight;price;new;town;y\n");
        for (int row = 0; row < 150; row++) {
            double[] x = random.doubles(4, 0, 9).toArray();
            String town =
                    List.of("New York", "Hull", "Straße", "B 52", lastTown).get(row % 5);
            table.append(String.format(
                    locale,
                    "%.2f;%.2f kg;%.1f €;%s;%s;%.2f\n",
                    x[0],
                    x[1],
                    x[2],
                    row % 2 == 0 ? "yes" : "no",
                    town,
                    Arrays.stream(x).sum() + row % 5 + row % 2));
        }
        return TrainedCase.text(table.toString());
    }

    /** Its columns need the library's readers. */
    private static TableSource dated() {
        StringBuilder table = new StringBuilder("day;clock;share;grade;weight;y\n");
        for (int row = 0; row < 120; row++) {
            table.append(String.format(
                    Locale.ROOT,
                    "23-%02d-%02d;%02d:30;%d%%;%s;%d,5 kg;%d,5\n",
                    1 + row % 12,
                    1 + row * 5 % 28,
                    row % 23,
                    row % 17,
                    List.of("7", "Hull", "1,5").get(row % 3),
                    row % 7,
                    row % 12 + row % 17 + row % 7));
        }
        return TrainedCase.text(table.toString())
                .withOptions(ReadOptions.defaults().withDatePattern("yy-MM-dd"));
    }

    private static double[] predict(String className, Map<String, ?> row) throws ReflectiveOperationException {
        return (double[])
                compiled.loadClass(className).getMethod("predict", Map.class).invoke(null, row);
    }

    @ParameterizedTest
    @EnumSource
    void aSmallModelIsPlainCodeThatPredictsTheSame(SmallCase small) throws Exception {
        assertThat(SOURCES.get(small.name())).doesNotContain("Base64");
        assertThat(compiled.loadClass(small.name()).getField("CLASSES").get(null))
                .isEqualTo(small.model().schema().targets().stream()
                        .map(Target::classes)
                        .toList());
        for (Map<String, Object> row : small.rows()) {
            assertThat(predict(small.name(), row))
                    .containsExactly(SmallCase.expected(small.model(), row), within(1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource({"Pattern, false, false", "Calibration, false, false", "Measure, true, false", "Dates, true, true"})
    void aClassTakesAndRefusesTheCellsThatTheModelDoes(String className, boolean hasLibraryReaders, boolean packed)
            throws Exception {
        assertThat(SOURCES.get(className).contains("CellParser")).isEqualTo(hasLibraryReaders);
        assertThat(SOURCES.get(className).contains("Base64")).isEqualTo(packed);
        TableModel model = TABLES.get(className);
        List<Object> cells = new ArrayList<>(NUMBER_SPELLINGS);
        cells.addAll(LEVEL_SPELLINGS);
        cells.addAll(Arrays.asList(
                null,
                true,
                1,
                -200,
                2.5f,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                new BigDecimal("1.234"),
                LocalDate.EPOCH,
                Duration.ZERO));
        assertThat(model.columns()).hasSize(5);
        for (String column : model.columns()) {
            for (Object cell : cells) {
                Map<String, Object> row = new HashMap<>();
                model.columns().forEach(name -> row.put(name, null));
                row.remove(column);
                row.put(column.toUpperCase(Locale.ROOT), cell);
                if (catchThrowable(() -> model.predict(row)) instanceof InvalidInputException) {
                    assertThatThrownBy(() -> predict(className, row), "%s: %s", column, cell)
                            .hasCauseInstanceOf(IllegalArgumentException.class);
                } else {
                    assertThat(predict(className, row)[0])
                            .as("%s: %s", column, cell)
                            .isCloseTo(model.predict(row).value(), withinPercentage(1e-7));
                }
            }
        }
    }

    @Test
    void aPackedClassSquashesASigmoidOutputAsAPlainOneDoes() throws Exception {
        for (Map<String, Object> row : SmallCase.SIGMOID_OUTPUT.rows()) {
            assertThat(predict("Duration", row)).containsExactly(predict("SIGMOID_OUTPUT", row), within(1e-9));
        }
    }

    @Test
    void aLinearClassifierIsAFewPagesWithItsReaders() {
        TableModel model = new TableTrainer(Settings.defaults()
                        .with(Setting.ALGORITHM, Algorithm.CASCOR)
                        .with(Setting.MAX_UNITS, 0))
                .withTarget("new")
                .fit(table(Locale.ROOT, "NA"));
        assertThat(Exports.javaSource(model, "", "Small").lines().count()).isLessThan(220);
    }

    @Test
    void intervalsAreTheModels() throws Exception {
        var interval = compiled.loadClass("SIGMOID_OUTPUT").getMethod("interval", Map.class, double.class);
        for (Map<String, Object> row : SmallCase.SIGMOID_OUTPUT.rows()) {
            Interval expected = TrainedCase.CASCADE2.model().predict(row).interval(0.8);
            assertThat(((double[][]) interval.invoke(null, row, 0.8))[0])
                    .containsExactly(new double[] {expected.lower(), expected.upper()}, within(1e-9));
            assertThatThrownBy(() -> interval.invoke(null, row, 0.9999))
                    .hasCauseInstanceOf(IllegalArgumentException.class);
        }
    }
}
