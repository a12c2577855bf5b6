package org.cascade4j.tabular.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.cascade4j.Precision;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetBuilderTest {
    private static final ColumnRoles Y = ColumnRoles.GUESSED.withTargets(List.of("y"));

    private final List<Warning> warnings = new ArrayList<>();

    private DatasetBuilder builder(TableSource source, ColumnRoles roles) {
        return DatasetBuilder.read(
                source,
                new DatasetBuilder.Request(roles, TargetDemands.of(List.of()), Precision.FLOAT32, null, null),
                warnings::add);
    }

    private DataSplits splits(String text, ColumnRoles roles) {
        return builder(Tables.source(text), roles).splits(Tables.ALL_ROWS, null, null);
    }

    private DataSplits splits(String text) {
        return splits(text, ColumnRoles.GUESSED);
    }

    /** Each row's inputs and then its targets. */
    private static double[][] numbers(Dataset dataset) {
        Rows rows = dataset.rows();
        double[][] all = new double[rows.size()][];
        double[] inputs = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        for (int row = 0; row < all.length; row++) {
            rows.read(row, inputs, targets);
            all[row] = DoubleStream.concat(Arrays.stream(inputs), Arrays.stream(targets))
                    .toArray();
        }
        return all;
    }

    private static Set<Integer> firstColumn(Dataset dataset) {
        return Arrays.stream(numbers(dataset)).map(row -> (int) row[0]).collect(Collectors.toSet());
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
                        List.of("0", "1", "many").get(row % 3),
                        "$" + row * 1.5,
                        row % 2 == 0 ? "Yes" : "no",
                        row % 5 == 0 ? "NA" : "" + row % 4,
                        "" + row % 2));
        assertThat(splits(text).schema().describe().values())
                .containsExactly(
                        "left out: an ID",
                        "left out: an ID",
                        "left out: constant",
                        "left out: free text that adds nothing to the other columns",
                        "number",
                        "category, 3 levels",
                        "number in $",
                        "boolean",
                        "number, sometimes missing",
                        "target, 2 classes: '0', '1'");
        ColumnRoles kinds = Y.withKind(ColumnKind.NUMBER, List.of("row")).withKind(ColumnKind.CATEGORY, List.of("5"));
        assertThat(splits(text, kinds).schema().describe())
                .containsEntry("row", "number")
                .containsEntry("size", "category, 9 levels");
    }

    @ParameterizedTest
    @CsvSource({"0,2,1,true", "1,10,1,true", "3,7,1,false", "0,5,0.5,false", "0,60,1,false"})
    void theTaskFollowsTheTargetsValues(int first, int count, double step, boolean classes) {
        String text = Tables.csv("x,y", 120, row -> row % 7 + "," + (first + row % count * step));
        assertThat(splits(text).schema().isClassification()).isEqualTo(classes);
    }

    @Test
    void numericTargetsAreAllValuesIfOneIs() {
        assertThat(splits("3 1 2\n1\n0 0.1\n2\n1 0.2\n3\n0 0.3\n").schema().isClassification())
                .isFalse();
    }

    @Test
    void badRowsAndRowsWithNoTargetAreCountedAndLeftOut() {
        String text = Tables.csv(
                "x,y",
                40,
                row -> (row == 3 ? "oops" : row == 4 ? "-200.0" : "" + row * 0.5) + ","
                        + (row > 37 ? "?" : row % 2 == 0 ? "a" : "b"));
        TableSource source = Tables.source(text)
                .withOptions(ReadOptions.defaults().withSkipBadRows(true).withMissing("-200"));
        Dataset train = builder(source, Y).splits(Tables.ALL_ROWS, null, null).train();
        assertThat(train.size()).isEqualTo(37);
        assertThat(numbers(train)[3][0]).isNaN();
        assertThat(warnings).hasSize(2);
        assertThat(warnings.get(0).problem()).startsWith("1 row skipped as bad: t line 5, column 'x': 'oops'");
        assertThat(warnings.get(1).problem()).startsWith("2 rows with no target");
    }

    @Test
    void nothingIsLearnedFromAFoldsTestRows() {
        Function<IntPredicate, DataSplits> with = changed -> builder(
                        Tables.source(Tables.csv(
                                "x,kind,y",
                                100,
                                row -> (changed.test(row) ? 1000.5 + row + ",new" : row + 0.5 + ",k" + row % 3) + ","
                                        + row % 2)),
                        Y)
                .fold(Tables.ALL_ROWS, 0, 4, null);
        DataSplits clean = with.apply(row -> false);
        Set<Integer> held = firstColumn(clean.test());
        DataSplits changed = with.apply(held::contains);
        assertThat(held).hasSize(25);
        assertThat(changed.schema()).isEqualTo(clean.schema());
        assertThat(changed.profile()).isEqualTo(clean.profile());
    }

    @Test
    void aGroupStaysOnOneSideHoweverItIsSpelledAndIsNoInput() {
        String text =
                Tables.csv("x,who,y", 200, row -> row + 0.5 + (row % 2 == 0 ? ",c" : ",C") + row / 10 + "," + row % 3);
        DataSplits fold =
                builder(Tables.source(text), Y.with(RowRole.GROUP, "who")).fold(Tables.ALL_ROWS, 1, 4, null);
        Set<Integer> held = firstColumn(fold.test());
        assertThat(held).hasSize(50).allMatch(row -> held.contains(row / 10 * 10) && held.contains(row / 10 * 10 + 9));
        assertThat(fold.schema().describe()).containsEntry("who", "left out: the rows' groups");
    }

    @Test
    void withTimesEveryTestRowIsLaterThanEveryTrainingRow() {
        String text = Tables.csv("day,y", 100, row -> LocalDate.ofEpochDay(row * 37 % 100) + "," + Math.sin(row));
        DatasetBuilder builder = builder(Tables.source(text), Y.with(RowRole.TIME, "day"));
        for (DataSplits split :
                List.of(builder.holdingOut(Tables.ALL_ROWS, 4, null), builder.fold(Tables.ALL_ROWS, 0, 3, null))) {
            assertThat(Collections.min(firstColumn(split.test())))
                    .isEqualTo(Collections.max(firstColumn(split.train())) + 1);
            assertThat(split.test().size()).isEqualTo(25);
        }
    }

    @Test
    void balancedClassesHaveEqualWeightInTrainingAlone() {
        DataSplits splits =
                splits(Tables.csv("x,y", 8, row -> row * 0.5 + (row < 2 ? ",a" : ",b")), Y.withBalancedClasses());
        Rows rows = splits.train().rows();
        assertThat(rows.weight(0)).isEqualTo(2);
        assertThat(rows.weight(7)).isCloseTo(4.0 / 6, within(1e-12));
        assertThat(splits.classWeights().removeFrom(rows).weight(0)).isEqualTo(1);
        assertThat(splits.profile().baseline()).containsExactly(0.25, 0.75);
    }

    @Test
    void whatCannotBeLearnedIsRefused() {
        assertThatThrownBy(() -> splits("x,y\n1,a\n2,a\n")).hasMessageContaining("only one class");
        assertThatThrownBy(() -> splits("x,y\n1,a\n1,b\n")).hasMessageContaining("no column to learn from");
        assertThatThrownBy(() -> splits("x,y\n")).hasMessage("t has no rows");
        assertThatThrownBy(() -> splits(Tables.csv("x,y", 50, row -> row % 7 + ",name" + row)))
                .hasMessageContaining("like an ID");
        assertThatThrownBy(() -> splits("x,yy\n1,a\n2,b\n", Y)).hasMessageContaining("did you mean");
        String text = "x,w,y\n1,1,a\n2,-1,b\n";
        assertThatThrownBy(() -> splits(text, Y.with(RowRole.WEIGHT, "w")))
                .hasMessageContaining("line 3, column 'w': '-1' is not a weight");
        assertThatThrownBy(() -> splits(text, Y.with(RowRole.GROUP, "y")))
                .hasMessageContaining("both the target and the rows' groups");
        assertThatThrownBy(() -> splits("x,t,y\n1,early,a\n2,late,b\n", Y.with(RowRole.TIME, "t")))
                .hasMessageContaining("must hold dates or numbers");
    }

    @Test
    void aLargeTableKeepsCodesExactlyAndFractionsToFloat32() {
        double[][] rows = numbers(splits(Tables.csv(
                        "x,code,y",
                        80_000,
                        row -> 1e9 + row % 1000 / 7.0 + "," + 100_000_001L * (row % 50) + "," + row / 3.0))
                .train());
        assertThat(rows[70_001][0]).isCloseTo(1e9 + 1 / 7.0, within(1e-5));
        assertThat(rows[70_001]).endsWith(100_000_001, 70_001 / 3.0);
    }
}
