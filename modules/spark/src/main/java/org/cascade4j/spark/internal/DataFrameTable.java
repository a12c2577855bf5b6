package org.cascade4j.spark.internal;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.xxhash64;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.StructField;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.shard.ShardResources;
import org.cascade4j.spi.shard.Shards;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.ShardedTable;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A DataFrame as a table, whose shards depend on its rows alone, and not on how they happen to be partitioned. */
public final class DataFrameTable implements ShardedTable {
    private static final String PREFIX = "spark.cascade4j.";
    private static final int MAX_SAMPLE_ROWS = 200_000;
    private static final int MIN_SAMPLE_ROWS = 5_000;
    private static final int SAMPLE_CELLS = 4_000_000;
    private static final int MAX_SHARD_ROWS = 1_500_000;
    private static final int SHARD_CELLS = 50_000_000;

    /** The readable columns, named by position. */
    private final Dataset<Row> frame;

    private final RowCells cells;
    private long rows = -1;

    /** See {@link RowCells#of} for the strings. */
    public DataFrameTable(Dataset<Row> given, boolean fromTextFile, @Nullable FeatureVector vector) {
        RowCells readable = RowCells.of(given, fromTextFile, vector);
        for (StructField field : given.schema().fields()) {
            if (!RowCells.isReadable(field.dataType())
                    && (vector == null || !vector.column().equals(field.name()))) {
                LoggerFactory.getLogger(DataFrameTable.class)
                        .warn(
                                "left out {}: its type is {}",
                                Words.quote(field.name()),
                                field.dataType().simpleString());
            }
        }
        frame = byPosition(given, readable.positions());
        cells = readable.packed();
    }

    /** Some columns, under names that need no quoting. */
    public static Dataset<Row> byPosition(Dataset<Row> frame, List<Integer> positions) {
        return frame.toDF(IntStream.range(0, frame.columns().length)
                        .mapToObj(i -> "c" + i)
                        .toArray(String[]::new))
                .select(positions.stream().map(i -> col("c" + i)).toArray(Column[]::new));
    }

    @Override
    public List<TableColumn> columns() {
        return cells.columns();
    }

    @Override
    public synchronized long rows() {
        if (rows < 0) {
            rows = SparkJobs.run(frame::count);
        }
        return rows;
    }

    @Override
    public int sampleRows() {
        return setting("sampleRows", Math.max(MIN_SAMPLE_ROWS, Math.min(MAX_SAMPLE_ROWS, SAMPLE_CELLS / width())));
    }

    private int width() {
        return Math.max(1, columns().size());
    }

    private int setting(String name, long standard) {
        String text = frame.sparkSession()
                .conf()
                .get(PREFIX + name, Long.toString(standard))
                .strip();
        if (!text.matches("[1-9]\\d{0,8}")) {
            throw new InvalidInputException(
                    PREFIX + name + " must be a whole number above 0, not " + Words.quote(text));
        }
        return Integer.parseInt(text);
    }

    @Override
    public ShardResources resources() {
        String memory = frame.sparkSession().conf().get(PREFIX + "shardMemory", "0");
        try {
            return new ShardResources(
                    frame.sparkSession().sparkContext().getConf().getInt("spark.task.cpus", 1),
                    JavaUtils.byteStringAsBytes(memory),
                    new TaskGpus());
        } catch (NumberFormatException unreadable) {
            throw new InvalidInputException(
                    PREFIX + "shardMemory must be a size such as 2g, not " + Words.quote(memory), unreadable);
        }
    }

    @Override
    public RowCursor open() {
        Iterator<byte[]> blocks = SparkJobs.run(cells.blocks(frame)::toLocalIterator);
        return cells.cursor(
                Stream.generate(() -> SparkJobs.run(blocks::hasNext))
                        .takeWhile(more -> more)
                        .map(more -> blocks.next())
                        .iterator(),
                rows());
    }

    /**
     * A row's shard and its place there come from a hash of its cells and of which copy of them it is. Every shard is
     * thus a random sample, and one that is lost is rebuilt the same.
     */
    @Override
    public Shards<RowCursor.Opener> shards() {
        int count = setting("shards", Math.max(2, (rows() - 1) / Math.min(MAX_SHARD_ROWS, SHARD_CELLS / width()) + 1));
        // The hash passes over nulls, so it would not tell which column has one.
        Column content = xxhash64(Arrays.stream(frame.columns())
                .flatMap(name -> Stream.of(col(name), col(name).isNull()))
                .toArray(Column[]::new));
        Dataset<Row> dealt = frame.withColumn("content", content)
                .withColumn(
                        "place",
                        xxhash64(
                                col("content"),
                                row_number().over(Window.partitionBy("content").orderBy("content"))))
                .repartition(count, col("place"))
                .sortWithinPartitions("place");
        return shards(SparkJobs.run(() -> cells.blocks(dealt)), cells, rows() / count);
    }

    private static Shards<RowCursor.Opener> shards(JavaRDD<byte[]> blocks, RowCells cells, long rowsEach) {
        return SparkShards.of(blocks, (shard, partition) -> () -> cells.cursor(partition, rowsEach));
    }
}
