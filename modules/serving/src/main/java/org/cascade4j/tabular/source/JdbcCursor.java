package org.cascade4j.tabular.source;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a JDBC result set, which stays open. */
final class JdbcCursor implements RowCursor {
    private final ResultSet rows;
    private final List<TableColumn> columns = new ArrayList<>();
    private final int[] types;

    JdbcCursor(ResultSet rows) throws IOException {
        this.rows = rows;
        try {
            ResultSetMetaData metadata = rows.getMetaData();
            types = new int[metadata.getColumnCount()];
            for (int column = 0; column < types.length; column++) {
                types[column] = metadata.getColumnType(column + 1);
                // PostgreSQL's driver reports its zoned timestamps as plain ones.
                if ("timestamptz".equals(metadata.getColumnTypeName(column + 1))) {
                    types[column] = Types.TIMESTAMP_WITH_TIMEZONE;
                }
                columns.add(new TableColumn(metadata.getColumnLabel(column + 1), kindOf(types[column])));
            }
        } catch (SQLException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    private static @Nullable ColumnKind kindOf(int type) {
        return switch (type) {
            case Types.TINYINT,
                    Types.SMALLINT,
                    Types.INTEGER,
                    Types.BIGINT,
                    Types.REAL,
                    Types.FLOAT,
                    Types.DOUBLE,
                    Types.NUMERIC,
                    Types.DECIMAL -> ColumnKind.NUMBER;
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.CLOB,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.NCLOB -> ColumnKind.CATEGORY;
            case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> ColumnKind.DATE;
            case Types.TIME -> ColumnKind.TIME;
            default -> null;
        };
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public boolean next(CellSink row) throws IOException {
        try {
            if (!rows.next()) {
                return false;
            }
            for (int column = 0; column < types.length; column++) {
                row.add(value(column));
            }
            return true;
        } catch (SQLException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    /** Dates are asked for as java.time's types, which the machine's time zone cannot shift. */
    private @Nullable Object value(int column) throws SQLException {
        return switch (types[column]) {
            case Types.DATE -> rows.getObject(column + 1, LocalDate.class);
            case Types.TIME -> rows.getObject(column + 1, LocalTime.class);
            case Types.TIMESTAMP -> rows.getObject(column + 1, LocalDateTime.class);
            case Types.TIMESTAMP_WITH_TIMEZONE -> rows.getObject(column + 1, OffsetDateTime.class);
            case Types.CLOB, Types.NCLOB, Types.BINARY, Types.VARBINARY -> rows.getString(column + 1);
            default -> rows.getObject(column + 1);
        };
    }
}
