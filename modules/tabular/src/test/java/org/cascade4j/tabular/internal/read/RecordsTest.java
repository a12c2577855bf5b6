package org.cascade4j.tabular.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cascade4j.tabular.internal.plan.Reading.csv;

import java.util.List;
import org.cascade4j.tabular.internal.plan.Reading;
import org.cascade4j.tabular.source.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No row appears or vanishes. */
class RecordsTest {
    private static final String SALES =
            csv("town,area,price", 40, row -> "t" + row % 3 + "," + (row * 1.5 + 0.25) + "," + row * 2.25);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "town,2021,2022,2023",
                "town,2023,2022,2021",
                "town,2021-01-31,2021-02-28,2021-03-31",
                "town,08:00,09:00,10:00",
                "town,400,410,420",
                "town,1,2,3",
                "town,10%,50%,90%"
            })
    void aSeriesAboveNumbersIsAHeader(String header) {
        Reading model = Reading.of(
                csv(header, 30, row -> "t" + row % 2 + "," + row * 0.37 + "," + row % 7 * 0.11 + "," + row * 1.3));
        assertThat(model.schema().columns()).containsExactly(header.split(","));
        assertThat(model.rows()).hasNumberOfRows(30);
        assertThat(model.inputsOf(header.substring(0, header.lastIndexOf(',')) + "\nt1,5,5\nt0,1,2\n"))
                .isDeepEqualTo(new double[][] {{1, 5, 5}, {0, 1, 2}});
    }

    @Test
    void aFirstRowThatCouldBeEitherNamesTheOption() {
        String text =
                csv("2001,2002,2003", 30, row -> (1990 + row % 20) + "," + (2010 - row % 17) + "," + (1995 + row % 13));
        assertThatThrownBy(() -> Reading.of(text)).hasMessageContainingAll("could be a header", "'header' option");
        assertThat(Reading.of(text, ReadOptions.defaults().withHeader(true)).rows())
                .hasNumberOfRows(30);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# logger 4, hall B, spring\n",
                "#logger 4,hall B,spring\n",
                "// one, two, three\n",
                "# one\n# two; three\n#\n",
                "## a, \"b\"\n"
            })
    void commentsArePassedOver(String comments) {
        String words = csv("a,b,class", 40, row -> "u" + row % 3 + ",v" + row % 4 + ",c" + row % 2);
        assertThat(Reading.of(comments + words).schema())
                .isEqualTo(Reading.of(words).schema());
        assertThat(Reading.of(comments + SALES).rows())
                .isDeepEqualTo(Reading.of(SALES).rows());
    }

    @Test
    void commentsAndHeadersWithinTheTableAreCounted() {
        Reading reading =
                Reading.of(SALES.replace("\nt1,1.75", "\n# paused, at, noon\ntown,area,price\nt1,1.75") + "# end\n");
        assertThat(reading.rows()).isDeepEqualTo(Reading.of(SALES).rows());
        assertThat(reading.warnings()).contains("passed over 3 lines");
    }

    @Test
    void aHashMayStartAHeaderOrARecord() {
        for (String hash : List.of("#", "# ")) {
            assertThat(Reading.of(hash + SALES).rows())
                    .isDeepEqualTo(Reading.of(SALES).rows());
        }
        assertThat(Reading.of("# " + SALES).schema().columns()).containsExactly("town", "area", "price");
        assertThat(Reading.of(SALES.replace("\nt", "\n#F")).rows())
                .isDeepEqualTo(Reading.of(SALES).rows());
    }

    @Test
    void everyRecordKeepsItsPlaceInAPrediction() {
        Reading model = Reading.of(SALES);
        double[] empty = {Double.NaN, Double.NaN};
        assertThat(model.inputsOf("town,area\n,\nt1,2\n,\n\nt2,3\n,\n"))
                .isEqualTo(new double[][] {empty, {1, 2}, empty, {2, 3}, empty});
        assertThat(Reading.of(SALES + ",,\n").rows()).hasNumberOfRows(40);
    }

    @Test
    void aFileOfOneColumnHasItsHeaderItsCommasAndItsGaps() {
        Reading model = Reading.of(csv("w,y", 20, row -> row * 0.3 + "," + row * 1.1));
        assertThat(model.inputsOf("w\n1,5\n\n2,25\n\"\"\n\n"))
                .isEqualTo(new double[][] {{1.5}, {Double.NaN}, {2.25}, {Double.NaN}});
    }

    @Test
    void aWhollyEmptyInputIsWarnedOf() {
        Reading model = Reading.of(SALES);
        model.inputsOf("town,area\nt1,\nt2,NA\n");
        assertThat(model.warnings()).contains("no value at all in 'area'");
        model.inputsOf("town,area\nt1,\nt2,1\n");
        assertThat(model.warnings()).isEmpty();
    }

    @Test
    void aLastRowCalledTotalIsARecordIfTheModelHasThatLevel() {
        assertThat(Reading.of(SALES.replace("t1", "Total")).inputsOf("town,area\nt0,1\nTotal,2\n"))
                .hasNumberOfRows(2);
        assertThat(Reading.of(SALES).inputsOf("town,area\nt0,1\nTotal,2\n,\n")).hasNumberOfRows(1);
    }

    @Test
    void tablesPrintedByDatabasesAndInMarkdownAreRead() {
        String bars = SALES.replace(",", " | ");
        String boxed = bars.replaceAll("(?m)^(.+)$", "| $1 |");
        String rule = "+------+------+-------+\n";
        for (String text : List.of(
                bars.replaceFirst("\n", "\n-----+------+------\n") + "(40 rows)\n\n",
                rule + boxed.replaceFirst("\n", "\n" + rule) + rule + "40 rows in set (0.00 sec)\n",
                boxed.replaceFirst("\n", "\n|:--|--:|---|\n"),
                SALES.replaceFirst("\n", "\n----,----,-----\n") + "\n(40 rows affected)\n")) {
            assertThat(Reading.of(text).schema())
                    .as(text)
                    .isEqualTo(Reading.of(SALES).schema());
            assertThat(Reading.of(text).rows())
                    .as(text)
                    .isDeepEqualTo(Reading.of(SALES).rows());
        }
    }
}
