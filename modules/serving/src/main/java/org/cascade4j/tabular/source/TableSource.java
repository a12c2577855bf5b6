package org.cascade4j.tabular.source;

import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cascade4j.Spi;
import org.cascade4j.internal.util.Names;
import org.jspecify.annotations.Nullable;

/**
 * A table to train on, evaluate or predict: where its rows are, and how to read them. It is immutable, and nothing is read
 * until it is used. A stream or a {@link ResultSet} serves once, and is left open; other sources serve any number of times.
 *
 * <pre>{@code
 * TableSource sales = TableSource.of(Path.of("sales.csv"))
 *         .withOptions(ReadOptions.defaults().withDateOrder(DateOrder.DMY));
 * }</pre>
 */
public final class TableSource {
    /** Where the rows are. Only code that reads a source needs it. */
    @Spi
    public sealed interface Content {}

    /**
     * A file in one of the {@link FileFormat}s.
     *
     * @param path where it is
     */
    @Spi
    public record FileContent(Path path) implements Content {}

    /**
     * The bytes of such a file.
     *
     * @param stream at their start
     */
    @Spi
    public record StreamContent(InputStream stream) implements Content {}

    /**
     * Rows of typed cells.
     *
     * @param rows starts a pass over them
     */
    @Spi
    public record RowContent(RowCursor.Opener rows) implements Content {}

    private final String name;
    private final Content content;
    private final ReadOptions options;

    private TableSource(String name, Content content, ReadOptions options) {
        this.name = Names.printable(name);
        this.content = content;
        this.options = options;
    }

    /** Returns a file's table. Its format is told from its content, and it may be gzipped. A folder holds Parquet parts. */
    public static TableSource of(Path file) {
        return new TableSource(file.toString(), new FileContent(file), ReadOptions.defaults());
    }

    /** Returns the table in a stream that holds what a file would. Messages call it by this name. */
    public static TableSource of(String name, InputStream stream) {
        return new TableSource(name, new StreamContent(stream), ReadOptions.defaults());
    }

    /** Returns the table that these cursors pass over. Messages call it by this name. */
    public static TableSource of(String name, RowCursor.Opener rows) {
        return new TableSource(name, new RowContent(rows), ReadOptions.defaults());
    }

    /** Returns the remaining rows of a query, with the labels and types of its columns. SQL's NULL is a missing value. Some drivers hold a whole result in memory; see {@link #ofQuery}. */
    public static TableSource of(ResultSet rows) {
        return of("the query", () -> JdbcCursor.of(rows));
    }

    /**
     * Returns the rows of a query, which is run for each use and fetched a few thousand rows at a time. Auto-commit is off while
     * it is read, and the connection is left open.
     */
    public static TableSource ofQuery(Connection connection, String sql) {
        return of("the query", () -> JdbcCursor.ofQuery(connection, sql));
    }

    /** Returns rows of numbers, whose columns are column_1, column_2 and so on. NaN is a missing value. */
    public static TableSource of(double[][] rows) {
        return of("the array", () -> new ArrayCursor(List.of(), rows));
    }

    /** Returns rows of numbers in columns with these names. NaN is a missing value. */
    public static TableSource of(List<String> columns, double[][] rows) {
        List<String> names = List.copyOf(columns);
        return of("the array", () -> new ArrayCursor(names, rows));
    }

    /**
     * Returns rows that give each column's value by name, as {@link CellSink#add(Object)} takes them. The columns are the
     * first row's keys in its order, and then, if the rows are a {@link Collection}, the other rows' further keys. An absent
     * key is a missing value. Name the target unless the maps keep an order.
     */
    public static TableSource ofMaps(Iterable<? extends Map<String, ? extends @Nullable Object>> rows) {
        return of("the list of rows", () -> new MapCursor(rows));
    }

    /** Returns records of one class, with a column for each component, of the kind that its type declares. */
    public static TableSource ofRecords(Iterable<? extends Record> rows) {
        return of("the list of records", () -> new RecordCursor(rows));
    }

    /** Returns this table, to be read with these options in place of its own. */
    public TableSource withOptions(ReadOptions replacement) {
        return new TableSource(name, content, replacement);
    }

    /** Returns this table under another name in messages. */
    public TableSource withName(String replacement) {
        return new TableSource(replacement, content, options);
    }

    /** Returns what messages call it. */
    public String name() {
        return name;
    }

    /** Returns how it is read. */
    public ReadOptions options() {
        return options;
    }

    /** Returns its file, if it is one. */
    public Optional<Path> file() {
        return content instanceof FileContent file ? Optional.of(file.path()) : Optional.empty();
    }

    /** Returns where its rows are. */
    @Spi
    public Content content() {
        return content;
    }

    @Override
    public String toString() {
        return name;
    }
}
