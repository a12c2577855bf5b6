package org.cascade4j.tabular.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cascade4j.tabular.internal.plan.Reading.csv;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.plan.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a file declares is exact. */
class DeclarationsTest {
    private static String arff(String attributes, String data) {
        return "@relation r\n" + attributes.replaceAll("([^;]+);? ?", "@attribute $1\n") + "@data\n" + data;
    }

    @Test
    void nominalValuesAreExactAndOnlyABareQuestionMarkIsMissing() {
        Reading reading = Reading.of(
                arff("x real; g {AA,Aa,aa,NA,'?',1,1.0}", "1,AA\n2,Aa\n3,aa\n4,NA\n5,'?'\n6,1\n7,1.0\n9,?\n"));
        assertThat(reading.classes()).containsExactly("1", "1.0", "?", "AA", "Aa", "NA", "aa");
        assertThat(Arrays.stream(reading.rows()).mapToDouble(row -> row[1]).toArray())
                .containsExactly(3, 4, 6, 5, 2, 0, 1, Double.NaN);
    }

    @Test
    void aDeclaredLevelStaysOneInAFileOrAMap() {
        Reading model = Reading.of(arff("region {NA,EU}; y real", "NA,1.5\nEU,2\nNA,3\nEU,4\n"));
        assertThat(model.inputsOf("region,other\nNA,1\n,1\n")).isEqualTo(new double[][] {{1}, {Double.NaN}});
        assertThat(model.inputsOf(Map.of("region", "NA"))).containsExactly(1);
    }

    @Test
    void anUndeclaredValueIsABadRow() {
        assertThatThrownBy(() -> Reading.of(arff("x real; g {a,b}", "1,a\n2,B\n")))
                .hasMessageContaining("line 6 has 'B', which is not among the declared values of 'g'");
    }

    @ParameterizedTest
    @CsvSource({
        "yy-MM-dd,21-03-15,21-04-02",
        "yyyyMMdd,20210315,20210402",
        "dd.MM.yy HH:mm,15.03.21 00:00,02.04.21 00:00",
        "MM/dd/yyyy,03/15/2021,04/02/2021"
    })
    void aDatePatternIsUsedAndRemembered(String pattern, String first, String second) {
        Reading model =
                Reading.of(arff("d date \"" + pattern + "\"; y real", "'" + first + "',1.5\n'" + second + "',2\n"));
        double april2 = (double) LocalDate.of(2021, 4, 2).toEpochDay();
        assertThat(model.rows()).isDeepEqualTo(new double[][] {{april2 - 18, 0}, {april2, 1}});
        assertThat(model.inputsOf("d,z\n" + second + ",0\n2021-04-02,0\n"))
                .isDeepEqualTo(new double[][] {{april2}, {april2}});
        assertThat(model.inputsOf(Map.of("d", second))).containsExactly(april2);
    }

    @Test
    void denseAndSparseRowsHaveWeights() {
        Reading reading = Reading.of(arff("x real; c {p,q}", "1,q,{9}\n2,p\n{0 3}, {0.5}\n{1 q} {2}\n"));
        assertThat(reading.rows()).isDeepEqualTo(new double[][] {{1, 1}, {2, 0}, {3, 0}, {0, 1}});
        assertThat(IntStream.range(0, 4).mapToDouble(reading.table()::weight).toArray())
                .containsExactly(9, 1, 0.5, 2);
        assertThatThrownBy(() -> Reading.of(arff("x real; c {p,q}", "1,q,{-1}\n")))
                .hasMessageContaining("the weight '-1'");
    }

    @Test
    void aFannFilesAnswersAreNeverItsInputs() {
        Reading model = Reading.of("3 2 1\n1 0\n0.5\n0 2\n1.5\n3 4\n2.25\n");
        for (String other : List.of("2 1 1\n1\n7\n1\n9\n", "1 1 2\n1\n7 8\n")) {
            assertThatThrownBy(() -> model.inputsOf(other))
                    .hasMessageContaining("declares 1 input and")
                    .hasMessageContaining("the model has 2 and 1");
        }
    }

    @Test
    void aLongFannFileOfThreeByThreeIsNoTable() {
        Reading reading = Reading.of(csv(
                "6000 3 3", 6000, row -> row * 0.125 + " 0.25 " + row % 7 + "\n" + row * 0.5 + " 1." + row + " 2.5"));
        assertThat(reading.rows()).hasDimensions(6000, 5);
        assertThat(Reading.of("5 3 3\n1 2 3\n4 5 6\n7 8 9\n").rows()).hasDimensions(4, 3);
    }

    @Test
    void aFannExampleMayRunOverLines() {
        assertThat(Reading.of("3 2 1\n1\n0\n0.5\n0\n2\n1.5\n3 4 2.25\n").rows())
                .isDeepEqualTo(new double[][] {{1, 0, 0.5}, {0, 2, 1.5}, {3, 4, 2.25}});
    }

    @Test
    void libsvmIndicesThatAreShiftedAreWarnedOf() {
        Reading model = Reading.of("0.5 0:1 1:2\n1.5 0:3 1:5\n2.5 1:1\n");
        assertThat(model.inputsOf("0.5 1:1 2:2\n")).isDeepEqualTo(new double[][] {{0, 1}});
        assertThat(model.warnings()).contains("has index 2", "never has the model's index 0");
        model.inputsOf("0.5 1:1\n");
        assertThat(model.warnings()).isEmpty();
    }

    @Test
    void multiLabelLibsvmIsNamed() {
        assertThatThrownBy(() -> Reading.of("1,3 1:1 2:0.5\n2,3 1:2\n1 2:1\n"))
                .hasMessageContaining("multi-label LIBSVM");
    }
}
