package org.cascade4j.spark.internal;

import java.io.Serializable;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.cascade4j.tabular.internal.plan.CellBlock;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;
import org.jspecify.annotations.Nullable;

/**
 * A DataFrame's rows as a table's cells. Columns of arrays, vectors, maps, structs and bytes are left out.
 *
 * @param positions of the columns among the DataFrame's
 */
public record RowCells(List<TableColumn> columns, List<Integer> positions) implements Serializable {
    private static final int BLOCK_CELLS = 1 << 17;

    /** A whole number from here on may be a code, whose last digits a double would lose. */
    private static final double SMALLEST_INEXACT_CODE = 1e15;

    /** Where the strings are a text file's cells, they are judged as such; otherwise they are exact text. */
    public static RowCells of(StructType schema, boolean fromTextFile) {
        StructField[] fields = schema.fields();
        List<Integer> positions = IntStream.range(0, fields.length)
                .filter(i -> isReadable(fields[i].dataType()))
                .boxed()
                .toList();
        return new RowCells(
                positions.stream()
                        .map(i -> new TableColumn(fields[i].name(), fromTextFile ? null : kindOf(fields[i].dataType())))
                        .toList(),
                positions);
    }

    public static boolean isReadable(DataType type) {
        return kindOf(type) != null || type instanceof BooleanType || type instanceof NullType;
    }

    private static @Nullable ColumnKind kindOf(DataType type) {
        if (type instanceof NumericType) {
            return ColumnKind.NUMBER;
        } else if (type instanceof StringType) {
            return ColumnKind.CATEGORY;
        } else if (type instanceof DateType || type instanceof TimestampType || type instanceof TimestampNTZType) {
            return ColumnKind.DATE;
        }
        return type instanceof DayTimeIntervalType ? ColumnKind.TIME : null;
    }

    /** The rows in runs that each make a block. */
    Iterator<List<Row>> runs(Iterator<Row> rows) {
        int length = Math.max(1, BLOCK_CELLS / Math.max(1, columns.size()));
        return Stream.generate(() -> {
                    List<Row> run = new ArrayList<>();
                    while (run.size() < length && rows.hasNext()) {
                        run.add(rows.next());
                    }
                    return run;
                })
                .takeWhile(run -> !run.isEmpty())
                .iterator();
    }

    CellBlock block(List<Row> rows) {
        CellBlock.Builder block = new CellBlock.Builder();
        rows.forEach(row -> positions.forEach(position -> add(row.get(position), block)));
        return block.build();
    }

    /** Spark's own dates are in the JVM's time zone, and java.time's do not depend on it. */
    private static void add(@Nullable Object value, CellSink sink) {
        if (value instanceof Number number && Math.abs(number.doubleValue()) < SMALLEST_INEXACT_CODE) {
            sink.add(number.doubleValue());
        } else if (value instanceof java.sql.Date date) {
            sink.add(date.toLocalDate());
        } else {
            sink.add(value instanceof Timestamp time ? time.toInstant() : value);
        }
    }

    /** Each partition as serialized blocks. */
    JavaRDD<byte[]> blocks(Dataset<Row> frame) {
        return frame.javaRDD()
                .mapPartitions(rows ->
                        stream(runs(rows)).map(run -> Serial.bytes(block(run))).iterator());
    }

    RowCursor cursor(Iterator<byte[]> blocks, long rows) {
        return CellBlock.cursor(
                columns, stream(blocks).<CellBlock>map(Serial::value).iterator(), rows);
    }

    static <T> Stream<T> stream(Iterator<T> items) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false);
    }
}
