package org.cascade4j.tabular.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cascade4j.tabular.internal.plan.Reading.csv;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.plan.Reading;
import org.cascade4j.tabular.source.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LevelsTest {
    private static Reading classesOf(String labels) {
        String[] each = labels.split(" ", -1);
        return Reading.asClasses(csv("x;y", 6 * each.length, row -> row % 5 + ";" + each[row % each.length]));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3.1 3.10 3.9|3.1 3.10 3.9|'3.1' and '3.10' are different",
                "3,1 3,10 3,9|3.1 3.10 3.9|'3.1' and '3.10' are different",
                "AA Aa aa|AA Aa aa|'AA' and 'Aa' are different",
                "mW MW kW|MW kW mW|'MW' and 'mW' are different",
                "AaBb aabb other|AaBb aabb other|are different",
                "high low low.|high low low.|'low' and 'low.' are different",
                "cat Cat|Cat cat|are different",
                "1 1.0 2|1 2|'1' and '1.0' are one level",
                "0.5 0.50 1.5 1.50|0.5 1.5|'0.5' and '0.50' are one level",
                "yes yes YES no no No|no yes|'No' and 'no' are one level",
                "tea tea TEA coffee|coffee tea|'TEA' and 'tea' are one level"
            })
    void labelsMergeOnlyWhereTheColumnShowsMereSpelling(String labels, String classes, String warning) {
        Reading reading = classesOf(labels);
        assertThat(reading.classes()).containsExactly(classes.split(" "));
        assertThat(reading.warnings()).contains(warning);
        assertThat(Arrays.stream(reading.rows())
                        .mapToDouble(row -> row[1])
                        .distinct()
                        .sorted()
                        .toArray())
                .containsExactly(IntStream.range(0, reading.classes().size())
                        .asDoubleStream()
                        .toArray());
    }

    @Test
    void aLabelKeepsTheSpellingThatMatters() {
        assertThat(classesOf("3.9 3.10").classes()).containsExactly("3.10", "3.9");
        assertThat(classesOf("007 7 1E2 10E1").classes()).containsExactly("007", "7", "10E1", "1E2");
    }

    @Test
    void naIsALevelIfTheUserSaysSo() {
        String text = csv("region,y", 30, row -> List.of("NA", "Europe", "").get(row % 3) + "," + row * 0.7);
        assertThat(Reading.of(text).warnings()).contains("'NA' is taken as no value", "'not missing' option NA");
        Reading model = Reading.of(text, ReadOptions.defaults().withNotMissing("NA"));
        assertThat(model.inputsOf("region,z\nNA,1\n,1\n")).isDeepEqualTo(new double[][] {{2}, {0}});
    }

    @Test
    void aCategoryOfManyLevelsIsKeptWholeAndIdsAreNot() {
        Reading reading = Reading.of(csv(
                "store,rare,key,y",
                25_000,
                row -> "s" + row % 5000 + ",r" + (row % 5 == 0 ? row : row % 999) + ",k" + row + "," + row % 2));
        assertThat(reading.describe("store")).isEqualTo("category, 5,000 levels");
        assertThat(reading.describe("rare")).isEqualTo("category, 999 levels and 4,800 rare");
        assertThat(reading.describe("key")).startsWith("left out");
    }
}
