package org.cascade4j.tabular.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.cascade4j.internal.model.schema.CellFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "12|.|12",
                "3504.|.|3504",
                "-.5|.|-0.5",
                "1.5E+3|.|1500",
                "1,234.5|.|1234.5",
                "1.234,5|,|1234.5",
                "1\u00a0234,5|,|1234.5",
                "1'234.5|.|1234.5",
                "12,34,567|.|1234567",
                "１２．５|.|12.5",
                "−3|.|-3",
                "007|.|7",
                "1,234|,|1.234",
                "12,5|.|NaN",
                "0x1F|.|NaN",
                "1d|.|NaN",
                "1e|.|NaN",
                "-|.|NaN",
                "1 2|.|NaN"
            })
    void readsNumbers(String text, char mark, double value) {
        assertThat(Double.valueOf(Numbers.parse(text, mark))).isEqualTo(Double.valueOf(value));
    }

    @Test
    void theQuickParserAgreesWithTheFullOneOnRandomText() {
        SplittableRandom random = new SplittableRandom(1);
        int read = 0;
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(1 + random.nextInt(7), 0, 16)
                    .mapToObj(at -> "0123456789.,-+e ".substring(at, at + 1))
                    .collect(Collectors.joining());
            char mark = ".,\0".charAt(i % 3);
            double quick = Numbers.plain(text.toCharArray(), 0, text.length(), mark);
            if (!Double.isNaN(quick)) {
                read++;
                assertThat(Numbers.parse(text, mark)).as(text).isEqualTo(quick);
            }
        }
        assertThat(read).isGreaterThan(2000);
    }

    @Test
    void formattedNumbersReadBackExactly() {
        new SplittableRandom(2)
                .longs(2000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .forEach(value ->
                        assertThat(Numbers.parse(Numbers.format(value), '.')).isEqualTo(value));
        assertThat(Numbers.format(1200.0)).isEqualTo("1200");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31",
                "2024/1/31",
                "31.01.2024",
                "31.01.24",
                "31/01/2024",
                "1/31/24",
                "31 Jan 2024",
                "31-JAN-24",
                "31Jan2024",
                "Wed, 31 Jan 2024 00:00:00 GMT",
                "Jan 31st, 2024",
                "2024年1月31日",
                "2024-01-31T01:00+01:00[Europe/Paris]",
                "January 31, 2024",
                "2024-01-31T02:00:00+02:00",
                "1/31/2024 12:00 AM",
                "2024-01-31 00:00:00.000Z"
            })
    void readsDates(String text) {
        assertThat(Dates.parse(text, CellFormat.UNKNOWN))
                .isEqualTo((double) LocalDate.of(2024, 1, 31).toEpochDay());
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2024", "2024-02-30", "1.2.10", "31 Foo 2024", "2024-01-31 25:00"})
    void declinesWhatIsNoDateOrCouldBeTwo(String text) {
        assertThat(Dates.parse(text, CellFormat.UNKNOWN)).isNaN();
    }
}
