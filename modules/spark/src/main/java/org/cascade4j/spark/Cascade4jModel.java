package org.cascade4j.spark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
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
import org.cascade4j.spark.internal.FeatureVector;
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
    private final Param<String> featuresCol;
    private final StringArrayParam featureNames;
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
        featuresCol = new Param<>(this, "featuresCol", "the column of vectors whose entries the model reads");
        featureNames = new StringArrayParam(this, "featureNames", "the model's column for each of those entries");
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

    /** Sets {@link #probabilityCol}. */
    public Cascade4jModel setProbabilityCol(String column) {
        set(probabilityCol(), column);
        return this;
    }

    /** Returns the column of vectors, if the model reads one. */
    public Param<String> featuresCol() {
        return featuresCol;
    }

    /** Sets {@link #featuresCol}. */
    public Cascade4jModel setFeaturesCol(String column) {
        set(featuresCol, column);
        return this;
    }

    /** Returns the model's column for each entry of those vectors; unless set, its own columns in their order. */
    public StringArrayParam featureNames() {
        return featureNames;
    }

    /** Returns a threshold for each entry of the probability vector. The class has the highest probability over its threshold. */
    public DoubleArrayParam thresholds() {
        return outputs.thresholds();
    }

    /** Sets {@link #thresholds}. */
    public Cascade4jModel setThresholds(double... values) {
        set(thresholds(), values);
        return this;
    }

    private double[] givenThresholds() {
        return isDefined(thresholds()) ? getOrDefault(thresholds()) : new double[0];
    }

    /** Rows without the vector are read by their raw columns. */
    private Scoring scoring(StructType schema) {
        FeatureVector vector = isDefined(featuresCol) && FeatureVector.isVector(schema, getOrDefault(featuresCol))
                ? FeatureVector.of(
                        schema.apply(getOrDefault(featuresCol)),
                        isDefined(featureNames)
                                ? List.of(getOrDefault(featureNames))
                                : tableModel().columns())
                : null;
        return new Scoring(new BatchPredictor(tableModel()), ReadOptions.defaults(), false, vector);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        ClassNumbers.of(tableModel().classes()).check(givenThresholds());
        scoring(schema).check(schema);
        return outputs.appendTo(schema, this, tableModel().task());
    }

    @Override
    public Dataset<Row> transform(Dataset<?> rows) {
        ClassNumbers classes = ClassNumbers.of(tableModel().classes());
        double[] thresholds = givenThresholds();
        return scoring(rows.schema())
                .apply(
                        rows.toDF(),
                        transformSchema(rows.schema()),
                        (row, figures) -> Stream.concat(
                                Scoring.cellsOf(row),
                                classes.classes().isEmpty() ? figures.stream() : classes.cells(figures, thresholds)));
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
