package org.cascade4j.spark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spark.internal.Scoring;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.source.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * A {@link TableModel} as a stage of a Spark ML pipeline. It finds its columns by name. It is saved as a folder, in
 * which {@code model.c4j} is the usual model file.
 */
public final class Cascade4jModel extends Model<Cascade4jModel> implements MLWritable {
    private static final long serialVersionUID = 1;
    private static final String FILE = "model.c4j";

    private final String uid;
    private final OutputColumns outputs;
    private @Nullable TableModel model;

    /**
     * A stage for a model that was trained anywhere.
     *
     * @throws InvalidInputException if it has several targets, for which there is {@link DataFrames#predict}
     */
    public Cascade4jModel(TableModel model) {
        this(Identifiable.randomUID("cascade4j"), model);
    }

    /** For Spark's reader alone, which gives it its model afterwards. */
    public Cascade4jModel(String uid) {
        this.uid = uid;
        outputs = OutputColumns.of(this);
    }

    Cascade4jModel(String uid, TableModel model) {
        this(uid);
        if (model.targets().size() > 1) {
            throw new InvalidInputException("a pipeline's model has one target; DataFrames.predict takes several");
        }
        this.model = model;
    }

    /** Returns the usual model, which can be saved, explained and exported. */
    public TableModel tableModel() {
        return requireNonNull(model, "this stage has no model");
    }

    @Override
    public String uid() {
        return uid;
    }

    /** Returns the column of the value; or of the class, as its number if all are numbers, or else as its index. */
    public Param<String> predictionCol() {
        return outputs.prediction();
    }

    /** Returns the column of the class as text. */
    public Param<String> predictedLabelCol() {
        return outputs.label();
    }

    /** Returns the column of the classes' probabilities, by their numbers if those are 0 to 999, or else in their order. */
    public Param<String> probabilityCol() {
        return outputs.probability();
    }

    /** Returns the column of the probabilities' logarithms. */
    public Param<String> rawPredictionCol() {
        return outputs.rawPrediction();
    }

    /** Sets {@link #predictionCol}. */
    public Cascade4jModel setPredictionCol(String column) {
        set(predictionCol(), column);
        return this;
    }

    private Scoring scoring() {
        return new Scoring(new BatchPredictor(tableModel()), ReadOptions.defaults(), false);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        scoring().check(schema);
        return outputs.appendTo(schema, this, tableModel().task());
    }

    @Override
    public Dataset<Row> transform(Dataset<?> rows) {
        ClassNumbers classes = ClassNumbers.of(tableModel().classes());
        return scoring()
                .apply(
                        rows.toDF(),
                        transformSchema(rows.schema()),
                        (row, figures) -> Stream.concat(
                                Scoring.cellsOf(row),
                                classes.classes().isEmpty() ? figures.stream() : classes.cells(figures)));
    }

    @Override
    public Cascade4jModel copy(ParamMap extra) {
        return copyValues(new Cascade4jModel(uid, tableModel()), extra).setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new MLWriter() {
            @Override
            public void saveImpl(String folder) {
                new DefaultParamsWriter(Cascade4jModel.this)
                        .session(sparkSession())
                        .saveImpl(folder);
                Path file = new Path(folder, FILE);
                try (OutputStream out =
                        file.getFileSystem(sc().hadoopConfiguration()).create(file)) {
                    tableModel().save(out);
                } catch (IOException failure) {
                    throw new UncheckedIOException("cannot write " + file, failure);
                }
            }
        };
    }

    /** Returns the reader of what {@link #write} saved. */
    public static MLReader<Cascade4jModel> read() {
        return new MLReader<>() {
            @Override
            public Cascade4jModel load(String folder) {
                Cascade4jModel stage = new DefaultParamsReader<Cascade4jModel>()
                        .session(sparkSession())
                        .load(folder);
                Path file = new Path(folder, FILE);
                try (InputStream in =
                        file.getFileSystem(sc().hadoopConfiguration()).open(file)) {
                    stage.model = TableModel.load(in);
                } catch (IOException failure) {
                    throw new UncheckedIOException("cannot read " + file, failure);
                }
                return stage;
            }
        };
    }

    /** Reads what {@link #write} saved. */
    public static Cascade4jModel load(String folder) {
        return read().load(folder);
    }
}
