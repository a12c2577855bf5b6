package org.cascade4j.spark.internal;

import java.io.Serializable;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vector;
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
 * A DataFrame's rows as a table's cells. A struct's fields and the entries of one vector are columns; arrays, maps, bytes and other
 * vectors are left out.
 *
 * @param fields the DataFrame's columns that are read
 * @param zone the session's, in which it shows its timestamps
 */
public record RowCells(List<TableColumn> columns, List<Field> fields, ZoneId zone) implements Serializable {
    private static final int BLOCK_CELLS = 1 << 17;

    /** A whole number from here on may be a code, whose last digits a double would lose. */
    private static final double SMALLEST_INEXACT_CODE = 1e15;

    /**
     * What is read at one position of a row or a struct.
     *
     * @param children a struct's fields, and otherwise none
     */
    record Field(
            int position, List<Field> children, @Nullable FeatureVector vector) implements Serializable {}

    /** Where the strings are a text file's cells, they are judged as such; otherwise they are exact text. */
    static RowCells of(StructType schema, boolean fromTextFile, @Nullable FeatureVector vector, ZoneId zone) {
        Set<String> inVector = new HashSet<>(vector == null ? List.of() : vector.names());
        List<TableColumn> columns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int position = 0; position < schema.size(); position++) {
            StructField field = schema.fields()[position];
            if (vector != null && field.name().equals(vector.column())) {
                vector.names().stream()
                        .filter(name -> !name.isEmpty())
                        .forEach(name -> columns.add(new TableColumn(name, ColumnKind.NUMBER)));
                fields.add(new Field(position, List.of(), vector));
            } else if (isReadable(field.dataType()) && !inVector.contains(field.name())) {
                fields.add(field(position, field.name(), field.dataType(), columns));
            }
        }
        columns.replaceAll(column -> fromTextFile ? new TableColumn(column.name(), null) : column);
        return new RowCells(columns, fields, zone);
    }

    static RowCells of(Dataset<Row> frame, boolean fromTextFile, @Nullable FeatureVector vector) {
        String zone = frame.sparkSession().conf().get("spark.sql.session.timeZone");
        return of(frame.schema(), fromTextFile, vector, ZoneId.of(zone, ZoneId.SHORT_IDS));
    }

    /** Also adds its columns to the list. */
    private static Field field(int position, String name, DataType type, List<TableColumn> columns) {
        List<Field> children = new ArrayList<>();
        if (type instanceof StructType struct) {
            for (int index = 0; index < struct.size(); index++) {
                StructField child = struct.fields()[index];
                if (isReadable(child.dataType())) {
                    children.add(field(index, name + "." + child.name(), child.dataType(), columns));
                }
            }
        } else {
            columns.add(new TableColumn(name, kindOf(type)));
        }
        return new Field(position, children, null);
    }

    public static boolean isReadable(DataType type) {
        return type instanceof StructType struct
                ? Arrays.stream(struct.fields()).anyMatch(field -> isReadable(field.dataType()))
                : kindOf(type) != null || type instanceof BooleanType || type instanceof NullType;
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

    List<Integer> positions() {
        return fields.stream().map(Field::position).toList();
    }

    /** The same cells of a DataFrame that has only these {@link #positions}. */
    RowCells packed() {
        return new RowCells(
                columns,
                IntStream.range(0, fields.size())
                        .mapToObj(i -> new Field(
                                i, fields.get(i).children(), fields.get(i).vector()))
                        .toList(),
                zone);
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
        rows.forEach(row -> addFields(fields, row, block));
        return block.build();
    }

    private void addFields(List<Field> own, @Nullable Row row, CellSink sink) {
        for (Field field : own) {
            Object value = row == null ? null : row.get(field.position());
            FeatureVector vector = field.vector();
            if (vector != null) {
                double[] entries = vector.entries((Vector) value);
                IntStream.range(0, entries.length)
                        .filter(index -> !vector.names().get(index).isEmpty())
                        .forEach(index -> sink.add(entries[index]));
            } else if (field.children().isEmpty()) {
                add(value, sink);
            } else {
                addFields(field.children(), (Row) value, sink);
            }
        }
    }

    /** Spark's own dates are in the JVM's time zone, and java.time's do not depend on it. */
    private void add(@Nullable Object value, CellSink sink) {
        if (value instanceof Number number && Math.abs(number.doubleValue()) < SMALLEST_INEXACT_CODE) {
            sink.add(number.doubleValue());
        } else if (value instanceof java.sql.Date date) {
            sink.add(date.toLocalDate());
        } else if (value instanceof Timestamp time) {
            sink.add(time.toInstant().atZone(zone));
        } else {
            sink.add(value instanceof Instant time ? time.atZone(zone) : value);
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
