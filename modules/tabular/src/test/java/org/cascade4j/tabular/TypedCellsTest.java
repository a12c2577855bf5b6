package org.cascade4j.tabular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.InstanceOfAssertFactories.DOUBLE;
import static org.cascade4j.tabular.internal.Tables.source;

import java.io.ByteArrayInputStream;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.Tables;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What typed cells declare, and what the same table's text shows, give one model. */
class TypedCellsTest {
    private static final TableTrainer TRAINER = new TableTrainer(
            Settings.defaults().with(Setting.ALGORITHM, Algorithm.CASCOR).with(Setting.MAX_UNITS, 0));
    private static final ZoneId ZONE = ZoneId.of("America/Los_Angeles");

    record Visit(Object at, double y) {}

    record Order(long account, double x, Object label) {}

    private static String csv(String header, IntFunction<String> row) {
        return IntStream.range(0, 60).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private static ZonedDateTime time(int row) {
        return ZonedDateTime.of(2023, 1, 1, 0, 0, 0, 0, ZONE).plusHours(145L * row);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTimeWithoutAZoneIsInTheZoneOfTraining(boolean typed) {
        TableModel trained = TRAINER.fit(
                typed
                        ? TableSource.ofRecords(IntStream.range(0, 60)
                                .mapToObj(row -> new Visit(time(row), row + 0.5))
                                .toList())
                        : source(csv("at,y", row -> time(row).toOffsetDateTime() + "," + (row + 0.5))));
        TableModel model = TableModel.load(new ByteArrayInputStream(Tables.bytes(trained)));

        for (ZonedDateTime time : List.of(time(3), time(30))) {
            double expected = model.predict(Map.of("at", time.toInstant())).value();
            for (Object cell : List.of(
                    time.toLocalDateTime(),
                    time.toLocalDateTime().toString(),
                    time.toInstant().toString())) {
                assertThat(model.predict(Map.of("at", cell)).value()).isEqualTo(expected);
                List<Double> values = new ArrayList<>();
                new BatchPredictor(model)
                        .forEach(
                                TableSource.ofRecords(List.of(new Visit(cell, 0))),
                                row -> values.add(row.prediction().orElseThrow().value()));
                assertThat(values).singleElement(DOUBLE).isCloseTo(expected, within(1e-5));
            }
        }
    }

    @Test
    void longCodesAreLevelsAndBooleanClassesTakeOneAndZero() {
        TableModel model = TRAINER.fit(TableSource.ofRecords(IntStream.range(0, 60)
                .mapToObj(row -> new Order(Long.MAX_VALUE - row % 4, Math.sin(row), row % 4 < 2))
                .toList()));
        Evaluation evaluation = new Evaluator(model)
                .evaluate(source(
                        csv("account,x,label", row -> (Long.MAX_VALUE - row % 4) + ",0," + (row % 4 < 2 ? 1 : 0))));

        assertThat(evaluation.metrics().errorRate()).isZero();
    }

    private static long rowsOf(String text) {
        try (TableReader reader = new TableReader(source(text), List.of(), warning -> {})) {
            return reader.readAll(Selection.ALL).size();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 40_000})
    void subtotalsAreNoRecords(int groupSize) {
        StringBuilder text = new StringBuilder("region,x,y\n");
        for (String region : List.of("east", "west", "north")) {
            text.append((region + ",1.5,2\n").repeat(groupSize)).append(region + " Total,," + 2 * groupSize + "\n");
        }
        assertThat(rowsOf(text + "Grand Total,," + 6 * groupSize + "\n")).isEqualTo(3L * groupSize);
    }

    @Test
    void aLevelThatEndsInTotalIsARecord() {
        assertThat(rowsOf(csv(
                        "test,x,y",
                        row -> (row % 3 == 2 ? "Protein Total," : "Protein,") + row + "," + (row == 20 ? "" : 7))))
                .isEqualTo(60);
    }

    @Test
    void endlessLinesWithoutDataAreRefused() {
        assertThatThrownBy(() -> rowsOf("a,b\n1,2\n" + "\n".repeat(2_200_000)))
                .hasMessageContaining("2,000,000 blank lines");
        assertThatThrownBy(() -> rowsOf(csv("a,b", row -> "x,1") + "Total,1\n" + "# note\n".repeat(120_000)))
                .hasMessageContaining("100,000 lines");
        assertThat(rowsOf("a,b\n1,2\n" + "\r\n".repeat(1_500_000) + "3,4\n")).isEqualTo(2);
    }
}
