package org.cascade4j.spark;

import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.cascade4j.spark.internal.DataFrameTable;
import org.cascade4j.spark.internal.Scoring;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;

/**
 * DataFrames as tables for the usual API.
 *
 * <pre>{@code
 * TableModel model = new TableTrainer().withTarget("late").fit(DataFrames.source(flights));
 * Dataset<Row> scored = DataFrames.predict(new BatchPredictor(model), today);
 * }</pre>
 */
public final class DataFrames {
    private DataFrames() {}

    /**
     * Returns a DataFrame as a table, without its columns of arrays, vectors, maps and bytes. Training on it
     * leaves a large one on the executors. Any other use takes its rows through the driver, a partition at a time.
     */
    public static TableSource source(Dataset<?> rows) {
        return TableSource.of("the DataFrame", new DataFrameTable(rows.toDF(), false, null));
    }

    /**
     * Returns the rows, lazily, with the columns that {@link BatchPredictor#write} gives after their own.
     *
     * @throws org.cascade4j.InvalidInputException if a column that the model reads is absent, or one that it adds is present
     */
    public static Dataset<Row> predict(BatchPredictor predictor, Dataset<?> rows) {
        return predict(predictor, rows, ReadOptions.defaults());
    }

    /** As {@link #predict(BatchPredictor, Dataset)}, with these options for cells that are text, missing or bad. */
    public static Dataset<Row> predict(BatchPredictor predictor, Dataset<?> rows, ReadOptions options) {
        Scoring scoring = new Scoring(predictor, options, false, null);
        return scoring.apply(
                rows.toDF(),
                Scoring.append(rows.schema(), scoring.figureFields()),
                (row, figures) -> Stream.concat(Scoring.cellsOf(row), figures.stream()));
    }
}
