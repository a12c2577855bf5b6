package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queries of a real PostgreSQL, which .ci/run starts. */
@EnabledIfEnvironmentVariable(named = "CASCADE4J_TEST_POSTGRES", matches = ".+")
class PostgresTest {
    private static Connection connect() throws SQLException {
        return DriverManager.getConnection(System.getenv("CASCADE4J_TEST_POSTGRES"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int2 | 7 | 7
            int8 | 9000000000000000001 | 9000000000000000001
            numeric | 1.250 | 1.25
            numeric | NaN | ``
            float4 | 0.5 | 0.5
            money | 1234.5 | $1,234.50
            boolean | t | true
            bit(1) | 1 | true
            bit(3) | 101 | 101
            varbit | 0101 | 0101
            char(5) | NA | NA
            bytea | a | \\x61
            date | 2024-01-31 | 2024-01-31
            date | infinity | infinity
            timestamp | 2024-01-31 10:00:00.5 | 2024-01-31T10:00:00.500
            timestamptz | 2024-01-31 10:00-07 | 2024-01-31T17:00:00
            timestamptz | -infinity | -infinity
            time | 14:30 | 14:30:00
            timetz | 14:30+02 | 14:30:00
            interval | 1 mon -2 days 00:00:01.5 | 672:00:01.500
            interval | 0 | 00:00:00
            uuid | 00000000-0000-0000-0000-00000000000a | 00000000-0000-0000-0000-00000000000a
            jsonb | {"a": 1} | {"a": 1}
            xml | <a/> | <a/>
            inet | 192.0.2.1 | 192.0.2.1
            int4[] | {1,2} | {1,2}
            """)
    void everyTypeIsRead(String type, String literal, String expected) throws SQLException {
        String sql = "select 1 as n, '%s'::%s as v union all select 2, null".formatted(literal, type);
        try (Connection database = connect();
                TableReader reader = new TableReader(TableSource.ofQuery(database, sql), List.of(), warning -> {})) {
            Table table = reader.readAll(Selection.ALL);
            assertThat(List.of(table.column(1).text(0), table.column(1).text(1)))
                    .containsExactly(expected, "");
        }
    }

    @Test
    void rowsArriveBeforeTheQueryHasRunToItsEndAndTheConnectionIsLeftAsItWas() throws SQLException {
        try (Connection database = connect()) {
            TableSource failsLate =
                    TableSource.ofQuery(database, "select n, 1 / (100000 - n) from generate_series(1, 100000) n");
            try (TableReader reader = new TableReader(failsLate, List.of(), warning -> {})) {
                assertThat(reader.read(Selection.ALL, 10).size()).isEqualTo(10);
                assertThatThrownBy(() -> reader.readAll(Selection.ALL)).hasMessageContaining("division by zero");
            }
            assertThatThrownBy(() -> new TableTrainer().fit(TableSource.ofQuery(database, "select nothing")))
                    .hasMessageContaining("\"nothing\" does not exist");
            assertThat(database.getAutoCommit()).isTrue();
            assertThat(database.isValid(0)).isTrue();
        }
    }
}
