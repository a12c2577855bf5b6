package org.cascade4j.spark.internal;

import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.plan.CellBlock;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/**
 * Predicts a DataFrame's rows where they are, a block at a time.
 *
 * @param fromTextFile see {@link RowCells#of}
 */
public record Scoring(
        BatchPredictor predictor,
        ReadOptions options,
        boolean fromTextFile,
        @Nullable FeatureVector vector) {
    /** Makes an output row's cells. */
    public interface Layout extends Serializable {
        /** The figures are the predictor's, or all null for a row that is skipped. */
        Stream<?> cells(Row input, List<@Nullable Object> figures);
    }

    /** The predictor, which each executor reads once. */
    private static final class Shipped implements Serializable {
        private static final long serialVersionUID = 1;

        private final byte[] bytes;
        private transient @Nullable BatchPredictor predictor;

        Shipped(BatchPredictor predictor) {
            bytes = Serial.bytes(predictor);
        }

        synchronized BatchPredictor get() {
            if (predictor == null) {
                predictor = Serial.<BatchPredictor>value(bytes);
            }
            return predictor;
        }
    }

    /** The predictor's own columns. */
    public List<StructField> figureFields() {
        return predictor.figureColumns().stream()
                .map(column -> DataTypes.createStructField(
                        column.name(),
                        column.kind() == ColumnKind.NUMBER ? DataTypes.DoubleType : DataTypes.StringType,
                        true))
                .toList();
    }

    /** A schema with more columns, none of which it may have. */
    public static StructType append(StructType schema, List<StructField> added) {
        StructType longer = schema;
        for (StructField field : added) {
            if (Arrays.stream(longer.fieldNames()).anyMatch(field.name()::equalsIgnoreCase)) {
                throw new InvalidInputException("the DataFrame already has a column " + Words.quote(field.name()));
            }
            longer = longer.add(field);
        }
        return longer;
    }

    public static Stream<?> cellsOf(Row row) {
        return IntStream.range(0, row.size()).mapToObj(row::get);
    }

    /** Refuses a schema that lacks a column of the model's, before any job starts. */
    public void check(StructType schema) {
        predict(
                predictor,
                options,
                RowCells.of(schema, fromTextFile, vector, ZoneOffset.UTC),
                List.of(),
                (input, figures) -> Stream.of());
    }

    /** The output's rows, lazily. */
    public Dataset<Row> apply(Dataset<Row> frame, StructType output, Layout layout) {
        check(frame.schema());
        RowCells cells = RowCells.of(frame, fromTextFile, vector);
        ReadOptions reading = options;
        Broadcast<Shipped> shipped = JavaSparkContext.fromSparkContext(
                        frame.sparkSession().sparkContext())
                .broadcast(new Shipped(predictor));
        MapPartitionsFunction<Row, Row> score = rows -> RowCells.stream(cells.runs(rows))
                .flatMap(run -> predict(shipped.value().get(), reading, cells, run, layout).stream())
                .iterator();
        return frame.mapPartitions(score, Encoders.row(output));
    }

    private static List<Row> predict(
            BatchPredictor predictor, ReadOptions options, RowCells cells, List<Row> rows, Layout layout) {
        List<Row> output = new ArrayList<>(rows.size());
        List<@Nullable Object> skipped =
                Collections.nCopies(predictor.figureColumns().size(), null);
        TableSource source = TableSource.of(
                        rows.isEmpty() ? "the DataFrame" : "a block of the DataFrame",
                        () -> CellBlock.cursor(
                                cells.columns(), List.of(cells.block(rows)).iterator(), rows.size()))
                .withOptions(options);
        predictor.forEachFigures(
                source,
                figures -> output.add(RowFactory.create(layout.cells(rows.get(output.size()), figures.orElse(skipped))
                        .toArray())));
        return output;
    }
}
