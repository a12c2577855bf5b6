package org.cascade4j.tabular.source;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a column of a result set is read.
 *
 * @param kind null if it is to be judged from the cells
 */
record JdbcType(@Nullable ColumnKind kind, CellReader reader) {
    /** What PostgreSQL's driver gives for the dates infinity and -infinity. */
    private static final Set<Object> INFINITE_DATES = Set.of(
            LocalDate.MIN, LocalDate.MAX, LocalDateTime.MIN, LocalDateTime.MAX, OffsetDateTime.MIN, OffsetDateTime.MAX);

    private static final Pattern INTERVAL_PART = Pattern.compile("(-?[\\d.]+) (year|mon|day|hour|min|sec)");

    /** As PostgreSQL counts an interval's seconds. */
    private static final Map<String, Long> SECONDS =
            Map.of("year", 31_557_600L, "mon", 2_592_000L, "day", 86_400L, "hour", 3600L, "min", 60L, "sec", 1L);

    private static final JdbcType TEXT = new JdbcType(ColumnKind.CATEGORY, ResultSet::getString);

    interface CellReader {
        @Nullable
        Object read(ResultSet rows, int column) throws SQLException;
    }

    /** PostgreSQL's driver reports several of its types as other ones, so their names come first. */
    static JdbcType of(ResultSetMetaData metadata, int column) throws SQLException {
        int type = metadata.getColumnType(column);
        return switch (String.valueOf(metadata.getColumnTypeName(column))) {
            case "timestamptz" -> of(Types.TIMESTAMP_WITH_TIMEZONE);
            case "timetz" -> of(Types.TIME_WITH_TIMEZONE);
            case "interval" -> new JdbcType(ColumnKind.TIME, JdbcType::interval);
            case "money" -> new JdbcType(null, ResultSet::getString);
            case "varbit" -> TEXT;
            case "bit" -> metadata.getPrecision(column) > 1 ? TEXT : of(type);
            default -> of(type);
        };
    }

    private static JdbcType of(int type) {
        return switch (type) {
            case Types.TINYINT,
                    Types.SMALLINT,
                    Types.INTEGER,
                    Types.BIGINT,
                    Types.REAL,
                    Types.FLOAT,
                    Types.DOUBLE,
                    Types.NUMERIC,
                    Types.DECIMAL -> new JdbcType(ColumnKind.NUMBER, ResultSet::getObject);
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.CLOB,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.NCLOB,
                    Types.BINARY,
                    Types.VARBINARY,
                    Types.LONGVARBINARY,
                    Types.SQLXML,
                    Types.ARRAY -> TEXT;
            case Types.BLOB -> new JdbcType(ColumnKind.CATEGORY, JdbcType::hexadecimal);
            case Types.DATE -> temporal(ColumnKind.DATE, LocalDate.class);
            case Types.TIMESTAMP -> temporal(ColumnKind.DATE, LocalDateTime.class);
            case Types.TIMESTAMP_WITH_TIMEZONE -> temporal(ColumnKind.DATE, OffsetDateTime.class);
            case Types.TIME -> temporal(ColumnKind.TIME, LocalTime.class);
            case Types.TIME_WITH_TIMEZONE -> temporal(ColumnKind.TIME, OffsetTime.class);
            default -> new JdbcType(null, ResultSet::getObject);
        };
    }

    /** Dates are asked for as java.time's types, which the machine's time zone cannot shift. */
    private static JdbcType temporal(ColumnKind kind, Class<?> type) {
        return new JdbcType(kind, (rows, column) -> {
            Object value = rows.getObject(column, type);
            return value != null && INFINITE_DATES.contains(value) ? rows.getString(column) : value;
        });
    }

    private static @Nullable Object hexadecimal(ResultSet rows, int column) throws SQLException {
        byte[] bytes = rows.getBytes(column);
        return bytes == null ? null : "0x" + HexFormat.of().formatHex(bytes);
    }

    /** The driver's object spells every interval alike, whatever the server's style. */
    private static @Nullable Object interval(ResultSet rows, int column) throws SQLException {
        Object value = rows.getObject(column);
        return value == null
                ? null
                : INTERVAL_PART
                        .matcher(value.toString())
                        .results()
                        .map(part -> Duration.ofNanos(Math.round(Double.parseDouble(part.group(1)) * 1e9))
                                .multipliedBy(requireNonNull(SECONDS.get(part.group(2)))))
                        .reduce(Duration::plus)
                        .<Object>map(sum -> sum)
                        .orElse(value);
    }
}
