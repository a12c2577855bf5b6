package org.cascade4j.tabular.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cascade4j.tabular.internal.plan.Reading.csv;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.cascade4j.tabular.internal.plan.Reading;
import org.cascade4j.tabular.source.DateOrder;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file of one row and a map agree with the training table, and with each other. */
class RememberedSpellingTest {
    private static final Reading DAY_FIRST =
            Reading.of(csv("v,z,y", 20, row -> (10 + row) + "/01/2024," + row % 3 + "," + row * 0.7));
    private static final Reading DECIMAL_COMMA =
            Reading.of(csv("v;z;y", 20, row -> row + ",25;" + row % 3 + ";" + row + ",5"));

    private static double read(Reading model, String cell) {
        double[] ofMap = model.inputsOf(Map.of("v", cell, "z", "0.5"));
        for (String delimiter : List.of(",", ";")) {
            assertThat(model.inputsOf("v" + delimiter + "z\n\"" + cell + "\"" + delimiter + "0.5\n")[0])
                    .containsExactly(ofMap);
        }
        return ofMap[0];
    }

    @Test
    void theDateOrderIsRemembered() {
        assertThat(read(DAY_FIRST, "01/02/2024"))
                .isEqualTo((double) LocalDate.of(2024, 2, 1).toEpochDay());
        assertThatThrownBy(() -> DAY_FIRST.inputsOf(Map.of("v", "02/13/2024", "z", 0)))
                .hasMessageContaining("no date with the day first");
        assertThatThrownBy(() -> DAY_FIRST.inputsOf("v,z\n02/13/2024,0\n"))
                .hasMessageContaining("no date with the day first");
    }

    @Test
    void theUserOrSeveralRowsOverruleIt() {
        double january2 = (double) LocalDate.of(2024, 1, 2).toEpochDay();
        TableSource asked = Reading.source("v,z\n01/02/2024,0\n")
                .withOptions(ReadOptions.defaults().withDateOrder(DateOrder.MDY));
        assertThat(DAY_FIRST.inputsOf(asked)[0][0]).isEqualTo(january2);
        assertThat(DAY_FIRST.inputsOf("v,z\n01/02/2024,0\n01/13/2024,0\n01/14/2024,0\n")[0][0])
                .isEqualTo(january2);
        assertThat(DAY_FIRST.warnings()).contains("month first, unlike the training table's");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1,234|1.234", "1.234|1234", "1,5|1.5", "1.5|1.5", "1.234,5|1234.5", "(2,5)|-2.5"})
    void theDecimalMarkIsRemembered(String cell, double value) {
        assertThat(read(DECIMAL_COMMA, cell)).isEqualTo(value);
    }

    @Test
    void aFileWhoseOtherColumnsDisputeTheMarkIsWarnedOf() {
        assertThat(DECIMAL_COMMA.inputsOf("v,z\n1.234,0.5\n2.345,0.25\n")[0][0]).isEqualTo(1.234);
        assertThat(DECIMAL_COMMA.warnings()).contains("'1.234' is read as 1.234", "'decimal' option");
    }

    @Test
    void theCenturyIsStatedAndRemembered() {
        String births = csv("v,z,y", 20, row -> "13/06/" + (50 + row) + "," + row % 3 + "," + row * 0.7);
        assertThat(Reading.of(births).warnings())
                .contains("1910 to 2009", "'13/06/69' is 1969-06-13", "'century start'");
        Reading model = Reading.of(births, ReadOptions.defaults().withCenturyStart(1930));
        assertThat(model.warnings()).isEmpty();
        assertThat(read(model, "01/06/55"))
                .isEqualTo((double) LocalDate.of(1955, 6, 1).toEpochDay());
    }

    @Test
    void aDateAndABooleanAreOrdinaryValues() {
        Instant noon = Instant.parse("2024-02-01T12:00:00Z");
        assertThat(DAY_FIRST.inputsOf(Map.of("v", java.util.Date.from(noon), "z", true)))
                .containsExactly(19754.5, 1);
        assertThat(DAY_FIRST.inputsOf(Map.of("v", java.sql.Date.valueOf("2024-02-01"), "z", false)))
                .containsExactly(19754, 0);
        assertThatThrownBy(() -> DAY_FIRST.inputsOf(Map.of("v", noon, "z", noon)))
                .hasMessageContaining("is not a number");
    }
}
