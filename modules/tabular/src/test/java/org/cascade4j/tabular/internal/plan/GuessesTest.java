package org.cascade4j.tabular.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.cascade4j.tabular.internal.Tables.csv;
import static org.cascade4j.tabular.internal.Tables.drawn;
import static org.cascade4j.tabular.internal.Tables.source;

import java.io.ByteArrayInputStream;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.cascade4j.Hint;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.DataSummary;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.internal.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A guess at what a table means never drops or bends its data. */
class GuessesTest {
    private static Schema schema(String table) {
        return Reading.of(table).schema();
    }

    private static boolean isClasses(int rows, ToIntFunction<double[]> target, long seed) {
        return schema(drawn("a,b,c,y", rows, seed, (row, random) -> {
                    double[] x = {
                        random.nextGaussian(),
                        random.nextGaussian(),
                        random.nextGaussian(),
                        random.nextGaussian(),
                        random.nextExponential()
                    };
                    return List.of(x[0], x[1], x[2], target.applyAsInt(x));
                }))
                .isClassification();
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 3000})
    void wholeNumbersWhoseOrderTheInputsFollowAreValues(int rows) {
        assertThat(isClasses(rows, x -> (int) Math.max(1, Math.min(Math.round(3 + x[0] + x[3]), 5)), 1))
                .as("a rating")
                .isFalse();
        assertThat(isClasses(rows, x -> (int) Math.signum(Math.rint(x[0] + x[3])) + 2, 2))
                .as("three grades")
                .isFalse();
        assertThat(isClasses(rows, x -> (int) (x[4] * Math.exp(x[0] / 2 - 0.5)), 3))
                .as("a count")
                .isFalse();
        assertThat(isClasses(rows, x -> x[3] < -1 ? 1 : (int) Math.max(2, 5.7 - x[4]), 5))
                .as("stars that nothing explains")
                .isFalse();
        assertThat(isClasses(rows, x -> (int) x[4], 4))
                .as("a count that nothing explains")
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"4, 0, 1", "10, 0, 1", "6, 200, 101", "50, 1, 1"})
    void otherWholeNumbersAreClassesEvenInASortedFileWithIds(int classes, int first, int step) {
        String table = drawn("id,a,b,c,d,y", 40 * classes, 5, (row, random) -> {
            SplittableRandom centre = new SplittableRandom(row / 40).split();
            List<Object> cells = new ArrayList<>(List.of(row));
            IntStream.range(0, 4).forEach(column -> cells.add(centre.nextGaussian(0, 2) + random.nextGaussian()));
            cells.add(first + step * (row / 40));
            return cells;
        });
        assertThat(schema(table).classes()).containsExactly(classes);
    }

    @Test
    void yearsAreValuesEvenWhereEachHasInputsOfItsOwn() {
        String table = drawn("a,b,year", 640, 5, (row, random) -> {
            SplittableRandom centre = new SplittableRandom(row % 16).split();
            return List.of(
                    centre.nextGaussian(0, 2) + random.nextGaussian(),
                    centre.nextGaussian(0, 2) + random.nextGaussian(),
                    2006 + row % 16);
        });
        assertThat(schema(table).isClassification()).isFalse();
        assertThat(schema(table.replaceAll("(?m),20(\\d\\d)$", ",40$1")).isClassification())
                .isTrue();
    }

    @Test
    void threeClassesThatLieApartInARowAreClasses() {
        assertThat(schema(drawn(
                                "x,y",
                                150,
                                6,
                                (row, random) -> List.of(random.nextGaussian(4 * (row % 3), 1), row % 3)))
                        .isClassification())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "temperature, 20, true",
        "week, 1, true",
        "month_no, 1, true",
        "step, 0, true",
        "price_index, 100, true",
        "id, 1, false",
        "OrderID, 700, false",
        "row_number, 1, false",
        "'', 0, false"
    })
    void aCounterIsAnIdOnlyIfItIsUnnamedOrNamedLikeOne(String name, int first, boolean kept) {
        assertThat(schema(csv(name + ",x,y", 50, row -> (first + row) + "," + row * 7 % 11 + "," + row * 0.37))
                        .features())
                .hasSize(kept ? 2 : 1);
    }

    @Test
    void theTimeColumnIsNone() {
        TableModel model = new TableTrainer(Tables.ALL_ROWS)
                .withTime("period_id")
                .fit(source(csv("period_id,x,y", 50, row -> row + "," + row * 7 % 11 + "," + row * 0.37)));
        assertThat(model.columns()).contains("period_id");
    }

    @ParameterizedTest
    @CsvSource({
        "EU, APAC, false, 3",
        "Europe, Asia, true, 3",
        "cat, dog, false, 2",
        "MALE, FEMALE, false, 2",
        "YES, NO, true, 2",
        "0, 1, true, 2"
    })
    void naIsAClassAmongCodesOrWhereTheInputsSetItApart(String one, String other, boolean apart, int classes) {
        assertThat(schema(drawn(
                                "x,y",
                                300,
                                7,
                                (row, random) -> List.of(
                                        random.nextGaussian(apart ? row % 3 * 2 : 0, 1),
                                        List.of(one, other, "NA").get(row % 3))))
                        .classes())
                .containsExactly(classes);
    }

    @Test
    void andALevelApartFromTheBlanks() {
        Schema schema =
                schema(csv("country,y", 40, row -> List.of("NA", "ZA", "BW", "").get(row % 4) + "," + row * 0.37));
        assertThat(((CategoricalColumn) schema.features().get(0)).levels())
                .containsExactlyInAnyOrder("NA", "ZA", "BW", "");
    }

    @ParameterizedTest
    @CsvSource({
        "1940, 1999, yy, 55, 1955",
        "1995, 2024, yy, 96, 1996",
        "1995, 2024, yy, 31, 2031",
        "2015, 2035, yy, 44, 2044",
        "1920, 1955, yy, 30, 1930",
        "1930, 2005, yy, 31, 1931",
        "1920, 1960, yyyy, 25, 1925"
    })
    void twoDigitYearsTakeTheCenturyThatKeepsTheColumnTogether(
            int from, int to, String year, String written, int meant) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern("dd/MM/" + year);
        TableModel model = TableModel.load(new ByteArrayInputStream(Tables.bytes(Tables.trained(csv(
                "born,y",
                200,
                row -> LocalDate.of(from + row % (to - from + 1), 1 + row % 12, 20)
                                .format(format) + "," + row * 0.37)))));
        assertThat(model.encode(Map.of("born", "13/06/" + written))[0])
                .isEqualTo((double) LocalDate.of(meant, 6, 13).toEpochDay());
        assertThat(Tables.predict(model, "born\n13/06/" + written + "\n"))
                .isEqualTo(Tables.predict(model, "born\n13/06/" + meant + "\n"));
    }

    @ParameterizedTest
    @CsvSource({"<1, 0.5", ">20, 20.5", "5+, 5.5", "< 0.01, 0.005", ">=65, 65.5", "≤3, 2.5"})
    void anOpenEndIsANumberJustPastItsBound(String cell, double value) {
        TableModel model =
                Tables.trained(csv("years,y", 60, row -> (row % 5 == 0 ? cell : row % 5) + "," + row * 0.37));
        assertThat(model.encode(Map.of("years", cell))[0]).isCloseTo(value, within(1e-12));
    }

    @Test
    void labelsThatAreAllOpenEndsAreNoScale() {
        assertThat(schema(csv(
                                "x,rated",
                                40,
                                row -> row * 0.37 + ","
                                        + List.of("3+", "7+", "12+").get(row % 3)))
                        .classes())
                .containsExactly(3);
    }

    @Test
    void aSlipAmongTheCodesChangesNothing() {
        assertThat(schema(csv(
                                "x,y",
                                300,
                                row -> row % 7 + ","
                                        + (row == 0
                                                ? "eu"
                                                : List.of("EU", "APAC", "NA").get(row % 3))))
                        .classes())
                .containsExactly(3);
    }

    @Test
    void aFewNasAmongCodesAreMissingTargets() {
        assertThat(schema(drawn(
                                "x,y",
                                300,
                                9,
                                (row, random) -> List.of(
                                        random.nextGaussian(), row % 10 == 0 ? "NA" : row % 2 == 0 ? "POS" : "NEG")))
                        .classes())
                .containsExactly(2);
    }

    @Test
    void aRareWordBesideOrdinaryNumbersIsData() {
        assertThat(schema(csv(
                                "Rome,0.35,1.7",
                                60,
                                row -> (row % 2 == 0 ? "Hull," : "Bath,") + row % 7 * 0.25 + "," + row % 9 * 0.5))
                        .named())
                .isFalse();
    }

    @Test
    void butAboveNumbersItIsTheirName() {
        assertThat(schema(csv("<18,18-65,65+", 30, row -> row * 3 % 7 + "," + row % 5 + "," + row * 0.37))
                        .columns())
                .containsExactly("<18", "18-65", "65+");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void raceTimesOnEitherSideOfAnHourAreRefused(boolean asTarget) {
        assertThatThrownBy(() -> schema(csv("a,b", 20, row -> {
                    String time = row % 2 == 0 ? "58:" + (10 + row) : "1:02:" + (10 + row);
                    return asTarget ? row % 7 + "," + time : time + "," + row % 7;
                })))
                .hasMessageContaining("'0:58:10'");
    }

    @Test
    void numbersBesideANameAreAHeader() {
        assertThat(schema(drawn(
                                "620,550,state",
                                60,
                                8,
                                (row, random) -> List.of(
                                        random.nextGaussian(), random.nextGaussian(), row % 2 == 0 ? "dry" : "wet")))
                        .columns())
                .containsExactly("620", "550", "state");
    }

    @Test
    void aFirstRowThatCouldBeEitherIsRefused() {
        assertThatThrownBy(() ->
                        schema(csv("1,2,state", 60, row -> row % 4 + "," + row % 5 + (row % 2 == 0 ? ",dry" : ",wet"))))
                .isInstanceOfSatisfying(
                        InvalidInputException.class,
                        refusal -> assertThat(refusal.hints())
                                .extracting(Hint::option)
                                .contains("header"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "colour,size,verdict|colour,size,verdict",
                "colour,size,verdict|\uFEFFColour,Size,Verdict",
                "colour,2019,2020|colour,2019,2020",
                "'Report,,\n,,\ncolour,size,verdict'|colour,size,verdict"
            })
    void filesThatWereJoinedHaveOneHeader(String header, String again) {
        IntFunction<String> line = header.endsWith("verdict")
                ? row -> (row % 2 == 0 ? "red," : "blue,")
                        + (row % 3 == 0 ? "big," : "small,")
                        + (row % 5 < 2 ? "keep" : "drop")
                : row -> (row % 2 == 0 ? "red," : "blue,") + row % 7 * 0.5 + "," + row * 0.37;
        DataSummary data = new TableTrainer(Tables.ALL_ROWS)
                .train(source(csv(header, 30, line) + csv(again, 30, line)))
                .data();
        assertThat(data.rows()).isEqualTo(60);
        assertThat(data.columns().get(0).name()).isEqualTo("colour");
    }

    @Test
    void unlessTheirColumnsAreInAnotherOrder() {
        assertThatThrownBy(() -> schema(csv("a,b,y", 30, row -> row % 3 + "," + row % 7 + ",1.5") + "b,a,y\n1,2,3\n"))
                .hasMessageContaining("another order");
    }
}
