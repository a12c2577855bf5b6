package org.cascade4j.internal.train.forecast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrayTimesTest {
    @ParameterizedTest
    @CsvSource({
        "500, 500",
        "-500, -500",
        "500 -500 900, 500 -500 900",
        "29, ''",
        "30 29, ''",
        "500 500 500, ''",
        "500 501 502, ''"
    })
    void aRowOrTwoBeyondALongGapAreMissing(String added, String strays) {
        double[] times = DoubleStream.concat(
                        IntStream.range(0, 20).asDoubleStream(),
                        Arrays.stream(added.split(" ")).mapToDouble(Double::parseDouble))
                .toArray();
        double[] kept = StrayTimes.asMissing(times);
        assertThat(IntStream.range(0, times.length)
                        .filter(row -> Double.isNaN(kept[row]))
                        .mapToObj(row -> String.valueOf((int) times[row]))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(strays);
    }

    @Test
    void aFewTimesAreLeftAlone() {
        assertThat(StrayTimes.asMissing(new double[] {1, 2, 3, 900})).containsExactly(1, 2, 3, 900);
        assertThat(StrayTimes.asMissing(new double[0])).isEmpty();
    }
}
