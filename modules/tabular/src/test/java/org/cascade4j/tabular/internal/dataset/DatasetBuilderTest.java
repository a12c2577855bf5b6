package org.cascade4j.tabular.internal.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetBuilderTest {
    private static ColumnRoles roles(
            Map<String, ColumnKind> kinds, String weight, Map<String, Double> classWeights, boolean balanced) {
        return new ColumnRoles(List.of("y"), null, List.of(), kinds, weight, classWeights, balanced, false);
    }

    private static DataSplits problem(String text, ColumnRoles roles) {
        return Tables.problem(Tables.source(text), ReadOptions.DEFAULTS, roles, new ArrayList<>());
    }

    @Test
    void columnsAreTakenForWhatTheyAre() {
        String text = Tables.csv(
                "row,OrderId,same,note,size,kids,price,ok,gap,y",
                60,
                row -> String.join(
                        ",",
                        "" + row,
                        "" + (7919 * row % 1000),
                        "x",
                        "words of row " + row,
                        "" + row % 9,
                        List.of("0", "1", "3+").get(row % 3),
                        "$" + row * 1.5,
                        row % 2 == 0 ? "Yes" : "no",
                        row % 5 == 0 ? "NA" : "" + row % 4,
                        "" + row % 2));
        assertThat(Tables.problem(text).schema().describe().values())
                .containsExactly(
                        "left out: an ID (--numeric keeps it)",
                        "left out: an ID (--numeric keeps it)",
                        "left out: constant",
                        "left out: an ID or free text, with no common value",
                        "number",
                        "category, 3 levels",
                        "number in $",
                        "boolean",
                        "number, sometimes missing",
                        "target, 2 classes: '0', '1'");
        assertThat(problem(
                                text,
                                roles(
                                        Map.of("row", ColumnKind.NUMBER, "5", ColumnKind.CATEGORY),
                                        null,
                                        Map.of(),
                                        false))
                        .schema()
                        .describe())
                .containsEntry("row", "number")
                .containsEntry("size", "category, 9 levels");
    }

    @ParameterizedTest
    @CsvSource({
        "0,2,1,CLASSIFICATION",
        "1,10,1,CLASSIFICATION",
        "3,7,1,REGRESSION",
        "0,5,0.5,REGRESSION",
        "0,60,1,REGRESSION"
    })
    void theTaskFollowsTheTargetsValues(int first, int count, double step, Task task) {
        assertThat(Tables.problem(Tables.csv("x,y", 120, row -> row % 7 + "," + (first + row % count * step)))
                        .schema()
                        .task())
                .isEqualTo(task);
    }

    @Test
    void numericTargetsAreAllValuesIfOneIs() {
        assertThat(Tables.problem("3 1 2\n1\n0 0.1\n2\n1 0.2\n3\n0 0.3\n")
                        .schema()
                        .task())
                .isEqualTo(Task.REGRESSION);
    }

    @Test
    void badRowsAndRowsWithNoTargetAreCountedAndLeftOut() {
        String text = Tables.csv(
                "x,y",
                40,
                row -> (row == 3 ? "oops" : row == 4 ? "-200.0" : "" + row * 0.5) + ","
                        + (row > 37 ? "?" : row % 2 == 0 ? "a" : "b"));
        List<String> warnings = new ArrayList<>();
        DataSplits problem =
                Tables.problem(Tables.source(text), Tables.skipping("-200"), ColumnRoles.GUESSED, warnings);
        assertThat(problem.train().rows().size()).isEqualTo(37);
        assertThat(Tables.numbers(problem.train())[3])
                .containsExactly(new double[] {(703 - 7) * 0.5 / 36, 1, 0}, within(1e-12));
        assertThat(warnings).hasSize(2);
        assertThat(warnings.get(0)).startsWith("1 row skipped as bad: t line 5, column 'x': 'oops'");
        assertThat(warnings.get(1)).startsWith("2 rows with no target");
    }

    @Test
    void nothingIsLearnedFromTheRowsHeldOut() {
        Settings holding = Tables.ALL_ROWS.with(Setting.VALIDATION_FRACTION, 0.3);
        Function<IntPredicate, DataSplits> with = changed -> DatasetBuilder.read(
                        Tables.source(Tables.csv(
                                "x,kind,y",
                                100,
                                row -> (changed.test(row) ? ",new" : row + 0.5 + ",k" + row % 3) + "," + row % 2)),
                        ReadOptions.DEFAULTS,
                        ColumnRoles.GUESSED,
                        Precision.FLOAT32,
                        warning -> {})
                .problem(holding, null, null);
        DataSplits clean = with.apply(row -> false);
        Set<Integer> held = Arrays.stream(Tables.numbers(clean.validation()))
                .map(row -> (int) row[0])
                .collect(Collectors.toSet());
        assertThat(held).hasSize(30);
        assertThat(with.apply(held::contains).schema()).isEqualTo(clean.schema());
    }

    @Test
    void aWeightOfTwoIsADoubledRow() {
        IntFunction<String> line =
                row -> (row % 11 == 0 ? "" : Math.sin(row)) + "," + (row == 1 ? "rare" : "k" + row % 3) + "," + row % 2;
        String doubled =
                Tables.csv("x,kind,y", 40, row -> line.apply(row) + (row % 2 == 1 ? "\n" + line.apply(row) : ""));
        Settings settings =
                Tables.ALL_ROWS.with(Setting.PRECISION, Precision.FLOAT64).with(Setting.MAX_EPOCHS, 20);
        Function<DataSplits, double[]> weights = problem -> Trained.fit(problem, settings, Monitor.NONE, null)
                .fitted()
                .network()
                .weights();
        double[] expected = weights.apply(Tables.problem(doubled));
        assertThat(weights.apply(problem(
                        Tables.csv("x,kind,y,w", 40, row -> line.apply(row) + "," + (1 + row % 2)),
                        roles(Map.of(), "w", Map.of(), false))))
                .containsExactly(expected, within(1e-6));
        assertThat(weights.apply(
                        problem(Tables.csv("x,kind,y", 40, line), roles(Map.of(), null, Map.of("1.0", 2.0), false))))
                .containsExactly(expected, within(1e-6));
    }

    @Test
    void balancedClassesHaveEqualWeight() {
        Rows rows = problem(
                        Tables.csv("x,y", 8, row -> row * 0.5 + (row < 2 ? ",a" : ",b")),
                        roles(Map.of(), null, Map.of(), true))
                .train()
                .rows();
        assertThat(rows.weight(0)).isEqualTo(2);
        assertThat(rows.weight(7)).isCloseTo(4.0 / 6, within(1e-12));
    }

    @Test
    void whatCannotBeLearnedIsRefused() {
        assertThatThrownBy(() -> Tables.problem("x,y\n1,a\n2,A\n")).hasMessageContaining("only one class");
        assertThatThrownBy(() -> Tables.problem("x,y\n1,a\n1,b\n")).hasMessageContaining("no column to learn from");
        assertThatThrownBy(() -> Tables.problem("x,y\n")).hasMessage("t has no rows");
        assertThatThrownBy(() -> Tables.problem(Tables.csv("x,y", 50, row -> row % 7 + ",name" + row)))
                .hasMessageContaining("like an ID");
        assertThatThrownBy(() -> problem("x,yy\n1,a\n2,b\n", ColumnRoles.GUESSED.withTargets(List.of("y"))))
                .hasMessageContaining("did you mean");
        assertThatThrownBy(() -> problem("x,w,y\n1,1,a\n2,-1,b\n", roles(Map.of(), "w", Map.of(), false)))
                .hasMessageContaining("line 3, column 'w': '-1' is not a weight");
    }

    @Test
    void aLargeTableKeepsCodesExactlyAndFractionsToFloat32() {
        double[][] rows = Tables.numbers(Tables.problem(Tables.csv(
                        "x,code,y",
                        80_000,
                        row -> 1e9 + row % 1000 / 7.0 + "," + 100_000_001L * (row % 50) + "," + row / 3.0))
                .train());
        assertThat(rows[70_001][0]).isCloseTo(1e9 + 1 / 7.0, within(1e-5));
        assertThat(rows[70_001]).endsWith(100_000_001, 70_001 / 3.0);
    }
}
