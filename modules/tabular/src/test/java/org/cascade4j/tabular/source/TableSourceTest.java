package org.cascade4j.tabular.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.tabular.internal.plan.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableSourceTest {
    private enum Colour {
        RED,
        GREEN,
        BLUE
    }

    private record Sale(
            double area,
            Integer rooms,
            Colour colour,
            LocalDateTime sold,
            LocalTime opens,
            boolean garden,
            BigDecimal price) {
        static Sale number(int row) {
            return new Sale(
                    row * 1.7,
                    row % 9 == 4 ? null : row % 4,
                    List.of(Colour.values()).get(row % 3),
                    LocalDateTime.of(2023, 1, 1, 7, 7, 7).plusHours(101L * row),
                    LocalTime.of(row % 24, 30),
                    row % 2 == 0,
                    BigDecimal.valueOf(row * 3141L, 2));
        }

        List<Object> cells() {
            return Arrays.asList(area, rooms, colour, sold, opens, garden, price);
        }
    }

    private static final List<String> NAMES = List.of("area", "rooms", "colour", "sold", "opens", "garden", "price");
    private static final List<Sale> SALES =
            IntStream.range(0, 40).mapToObj(Sale::number).toList();
    private static final Reading CSV = Reading.of(Reading.csv(
            String.join(",", NAMES),
            SALES.size(),
            row -> SALES.get(row).cells().stream()
                    .map(cell -> Objects.toString(cell, ""))
                    .collect(Collectors.joining(","))));

    private static void assertSameAsCsv(TableSource source) {
        Reading reading = Reading.of(source);
        assertThat(reading.schema().describe()).isEqualTo(CSV.schema().describe());
        assertThat(reading.rows()).isEqualTo(CSV.rows());
    }

    @Test
    void recordsGiveWhatTheirCsvDoes() {
        assertThat(CSV.schema().features())
                .extracting(InputColumn::kind)
                .containsExactly(
                        ColumnKind.NUMBER,
                        ColumnKind.NUMBER,
                        ColumnKind.CATEGORY,
                        ColumnKind.DATE,
                        ColumnKind.TIME,
                        ColumnKind.BOOLEAN);
        assertSameAsCsv(TableSource.ofRecords(SALES));
    }

    @Test
    void mapsGiveWhatTheirCsvDoes() {
        List<Map<String, Object>> maps = new ArrayList<>();
        for (Sale sale : SALES) {
            Map<String, Object> map = new LinkedHashMap<>();
            NAMES.forEach(name -> map.put(name, sale.cells().get(map.size())));
            map.values().removeIf(Objects::isNull);
            maps.add(map);
        }
        assertSameAsCsv(TableSource.ofMaps(maps));
        assertThat(CSV.inputsOf(maps.get(1))).containsExactly(CSV.inputsOf(TableSource.ofMaps(maps))[1]);
        assertThat(CSV.inputsOf(TableSource.ofMaps(List.of()))).isEmpty();
    }

    @Test
    void aQueryGivesWhatItsCsvDoesInAnyTimeZone() throws SQLException {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE");
                Statement statement = database.createStatement()) {
            statement.execute(
                    "create table sales (area double, rooms int, colour char(8), sold timestamp, opens time, garden boolean, price decimal(9, 2))");
            try (PreparedStatement insert =
                    database.prepareStatement("insert into sales values (?, ?, ?, ?, ?, ?, ?)")) {
                for (Sale sale : SALES) {
                    for (int column = 0; column < NAMES.size(); column++) {
                        insert.setObject(
                                column + 1,
                                column == 2
                                        ? sale.colour().name()
                                        : sale.cells().get(column));
                    }
                    insert.execute();
                }
            }
            ResultSet rows = statement.executeQuery("select * from sales");
            assertSameAsCsv(TableSource.of(rows));
            assertThat(rows.isClosed()).isFalse();
            rows.close();
            assertThatThrownBy(() -> Reading.of(TableSource.of(rows)))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageStartingWith("cannot read the query");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void declaredTextIsExact() {
        record Shop(String zip, String region, double sales) {}
        List<Shop> shops = IntStream.range(0, 12)
                .mapToObj(row -> new Shop(
                        "" + (10115 + row % 2), List.of("NA", "na", "EU").get(row % 3), row * 0.7))
                .toList();
        assertThat(Reading.of(TableSource.ofRecords(shops)).schema().describe().values())
                .startsWith("category, 2 levels", "category, 3 levels");
    }

    @Test
    void arraysAreReadByNameOrByPosition() {
        double[][] rows = {{1, Double.NaN, 0.5}, {0, 2, 1.5}, {3, 4, 2.25}};
        Reading named = Reading.of(TableSource.of(List.of("a", "b", "c"), rows));
        assertThat(named.rows()).isEqualTo(rows);
        assertThat(Reading.of(TableSource.of(rows)).rows()).isEqualTo(rows);
        assertThat(named.inputsOf(TableSource.of(new double[][] {{7, 8}}))).isDeepEqualTo(new double[][] {{7, 8}});
        assertThatThrownBy(() -> Reading.of(TableSource.of(new double[][] {{1, 2}, {3}})))
                .hasMessageContaining("the array, row 2 has 1 field");
    }

    @Test
    void anInterruptWhileReadingIsAnInterrupt(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), ("1,".repeat(999) + "1\n").repeat(1200));
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Reading.of(TableSource.of(file)))
                    .isInstanceOf(CancellationException.class)
                    .hasMessageContaining("interrupted");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
