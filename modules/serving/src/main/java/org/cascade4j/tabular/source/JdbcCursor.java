package org.cascade4j.tabular.source;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The rows of a JDBC result set. */
final class JdbcCursor implements RowCursor {
    private static final int FETCHED_ROWS = 4096;

    private final ResultSet rows;
    private final Cleanup cleanup;
    private final List<TableColumn> columns = new ArrayList<>();
    private final List<JdbcType> types = new ArrayList<>();

    private interface Cleanup extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    private JdbcCursor(ResultSet rows, Cleanup cleanup) throws SQLException {
        this.rows = rows;
        this.cleanup = cleanup;
        ResultSetMetaData metadata = rows.getMetaData();
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            JdbcType type = JdbcType.of(metadata, column);
            types.add(type);
            columns.add(new TableColumn(metadata.getColumnLabel(column), type.kind()));
        }
    }

    /** The result set stays open. */
    static JdbcCursor of(ResultSet rows) throws IOException {
        try {
            return new JdbcCursor(rows, () -> {});
        } catch (SQLException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    /** PostgreSQL's driver fetches a result in parts only within a transaction, so there is one until this is closed. */
    static JdbcCursor ofQuery(Connection connection, String sql) throws IOException {
        try {
            boolean autoCommit = connection.getAutoCommit();
            Statement statement = connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
            Cleanup cleanup = () -> {
                statement.close();
                connection.setAutoCommit(autoCommit);
            };
            try {
                connection.setAutoCommit(false);
                statement.setFetchSize(FETCHED_ROWS);
                return new JdbcCursor(statement.executeQuery(sql), cleanup);
            } catch (SQLException | RuntimeException failure) {
                try (cleanup) {
                    throw failure;
                }
            }
        } catch (SQLException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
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
            for (int column = 0; column < types.size(); column++) {
                row.add(types.get(column).reader().read(rows, column + 1));
            }
            return true;
        } catch (SQLException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            cleanup.close();
        } catch (SQLException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }
}
