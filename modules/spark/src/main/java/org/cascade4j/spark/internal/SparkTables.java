package org.cascade4j.spark.internal;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.regexp_replace;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.cli.internal.ClusterTables;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;

/** The command line's tables that Spark reads: Parquet, delimited text, and {@code table:NAME} of its catalog. */
public record SparkTables(Supplier<SparkSession> session) implements ClusterTables {
    private static final String CATALOG = "table:";
    private static final Pattern TEXT_FILE = Pattern.compile("(?is).*\\.(csv|tsv|txt)(\\.gz|\\.bz2)?/?");
    private static final Pattern DRIVERS_FILE =
            Pattern.compile("(?is)-|.*\\.(xlsx|arff|libsvm|svm|npy|dt|data|train|test)(\\.gz)?");

    /** The start of text that a spreadsheet would run as a formula, unless all of it is a number. */
    private static final String FORMULA = "^(?=[=+\\-@\\t\\r])(?![-+]?[\\d.]+([eE][-+]?\\d+)?$)";

    private record Frame(Dataset<Row> rows, boolean fromTextFile) {}

    private Optional<Frame> read(String data, ReadOptions options) {
        FileFormat format = options.format();
        if (data.startsWith(CATALOG)) {
            return Optional.of(new Frame(
                    SparkJobs.run(() -> session.get().table(data.substring(CATALOG.length()))), false));
        } else if (data.startsWith("example:") || DRIVERS_FILE.matcher(data).matches()) {
            return Optional.empty();
        } else if (format == null ? TEXT_FILE.matcher(data).matches() : format == FileFormat.CSV) {
            return Optional.of(
                    new Frame(SparkJobs.run(() -> textReader(data, options).csv(data)), true));
        }
        return format == null || format == FileFormat.PARQUET
                ? Optional.of(new Frame(SparkJobs.run(() -> session.get().read().parquet(data)), false))
                : Optional.empty();
    }

    private DataFrameReader textReader(String data, ReadOptions options) {
        char usual = data.toLowerCase(Locale.ROOT).contains(".tsv") ? '\t' : ',';
        return session.get()
                .read()
                .option("header", !Boolean.FALSE.equals(options.header()))
                .option("sep", String.valueOf(Objects.requireNonNullElse(options.delimiter(), usual)))
                .option(
                        "encoding",
                        Objects.requireNonNullElse(options.encoding(), StandardCharsets.UTF_8)
                                .name())
                .option("escape", "\"")
                .option("enforceSchema", false)
                .option("mode", options.skipBadRows() ? "DROPMALFORMED" : "FAILFAST");
    }

    @Override
    public Optional<TableSource> source(String data, ReadOptions options) {
        return read(data, options)
                .map(frame -> TableSource.of(data, new DataFrameTable(frame.rows(), frame.fromTextFile(), null)));
    }

    @Override
    public boolean predict(BatchPredictor predictor, String data, ReadOptions options, Output output) {
        String path = output.path();
        Frame frame = path == null ? null : read(data, options).orElse(null);
        if (path == null || frame == null) {
            return false;
        }
        Scoring scoring = new Scoring(predictor.withIds(), options, frame.fromTextFile(), null);
        StructType input = frame.rows().schema();
        List<Integer> ids = output.ids().stream().map(id -> position(input, id)).toList();
        Dataset<Row> predicted = scoring.apply(
                frame.rows(),
                Scoring.append(
                        DataTypes.createStructType(scoring.figureFields()),
                        ids.stream().map(input::apply).toList()),
                (row, figures) -> Stream.concat(figures.stream(), ids.stream().map(row::get)));
        return SparkJobs.run(() -> {
            if (path.toLowerCase(Locale.ROOT).matches("(?s).*\\.parquet/?")) {
                predicted.write().parquet(path);
            } else {
                (output.rawText() ? predicted : guarded(predicted))
                        .write()
                        .option("header", true)
                        .option("escape", "\"")
                        .csv(path);
            }
            return true;
        });
    }

    private static int position(StructType schema, String column) {
        List<String> names = List.of(schema.fieldNames());
        int position = names.contains(column) || !column.matches("\\d{1,9}")
                ? names.indexOf(column)
                : Integer.parseInt(column) - 1;
        if (position < 0 || position >= names.size()) {
            throw new InvalidInputException(
                    "the table has no column " + Words.quote(column) + Words.suggestion(column, names));
        }
        return position;
    }

    private static Dataset<Row> guarded(Dataset<Row> frame) {
        StructField[] fields = frame.schema().fields();
        return DataFrameTable.byPosition(
                        frame, IntStream.range(0, fields.length).boxed().toList())
                .select(IntStream.range(0, fields.length)
                        .mapToObj(i -> (fields[i].dataType() instanceof StringType
                                        ? regexp_replace(col("c" + i), FORMULA, "'")
                                        : col("c" + i))
                                .as(fields[i].name().replaceFirst(FORMULA, "'")))
                        .toArray(Column[]::new));
    }
}
