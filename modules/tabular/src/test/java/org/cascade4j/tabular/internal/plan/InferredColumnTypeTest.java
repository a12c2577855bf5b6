package org.cascade4j.tabular.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cascade4j.tabular.internal.plan.Reading.csv;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferredColumnTypeTest {
    /** In the pattern, # stands for a number from 10 to 39. */
    private static Reading column(String pattern) {
        String[] cells = pattern.split("~", -1);
        return Reading.of(csv(
                "v\tz\ty",
                60,
                row -> cells[row % cells.length].replace("#", "" + (10 + row / 2)) + "\t" + row % 3 + "\t"
                        + row * 0.7));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "20#-09|date|14853",
                "09/20#|date|14853",
                "Sep 20#|date|14853",
                "20#-Q3|date|14791",
                "2024-W#|date|19786",
                "20240131T00#00Z|date|19753.006944444445",
                "3pm~#:00|time|54000",
                "46116860184273879#|category, 30 levels|0",
                "14:#|time|51000",
                "2:# PM|time|51000",
                "36:#:05|time|130205",
                "1h #m~#m|time|4200",
                "PT1H#M|time|4200",
                "1 days 00:#:00|time|87000",
                "(#.5)~#.25|number|-10.5",
                "#.5-~#.25|number|-10.5",
                "($1,0#.50)~$#.25|number in $|-1010.5",
                "$(#)~$ -~$#|number in $|-10",
                "EUR #|number in EUR|10",
                "# min|number in min|10",
                "01067~80331|category, 2 levels|0",
                "0#~#~7|number|10",
                "true~0~1~false|boolean|1"
            })
    void ordinarySpellingsAreRead(String pattern, String kind, double first) {
        Reading reading = column(pattern);
        assertThat(reading.describe("v")).isEqualTo(kind);
        assertThat(reading.rows()[0][0]).isEqualTo(first);
    }

    @Test
    void seasonsAreNoMonths() {
        assertThat(column("2009-10~2010-11~2011-12~2012-13").describe("v")).isEqualTo("category, 4 levels");
    }

    @Test
    void whereAColumnIsMostlyNumbersTheCellThatIsNotIsNamed() {
        Reading reading = column("#.5~#.25~#.75~about #");
        assertThat(reading.warnings())
                .contains("t line 5, column 'v': 'about 11' is not a number")
                .doesNotContain("free text");
    }

    @Test
    void aSpellingThatIsNotReadIsNamed() {
        assertThat(column("#.5K~#.5M").warnings())
                .contains("'10.5K' has one of several units")
                .doesNotContain("free text");
        assertThat(column("2021-03-01 10:#:00 CET~2021-03-02 10:#:00 CET").warnings())
                .contains("'2021-03-01 10:10:00 CET' is no date", "'date pattern'");
    }

    @Test
    void anUnnamedIndexAndRowNumbersAreLeftOutButOtherCountersAreNot() {
        Reading reading = Reading.of(csv(
                ",serial,down,year,x,y",
                30,
                row -> row * 7 % 30 + "," + (500 + row) + "," + (90 - row) + "," + (1990 + row) + "," + row % 4 + ","
                        + row * 0.7));
        assertThat(reading.schema().leftOut()).containsOnlyKeys("column_1", "serial");
    }

    @Test
    void aDurationIsATargetInSeconds() {
        assertThat(Reading.of(csv("x,took", 20, row -> row % 6 + ",1:" + (10 + row) + ":00"))
                        .rows()[1])
                .containsExactly(1, 4260);
    }
}
