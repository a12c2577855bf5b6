package org.cascade4j.spark;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.cascade4j.spark.internal.Scoring;
import org.cascade4j.tabular.Task;

/** The parameters of what a model adds to a DataFrame, which its estimator has too. */
record OutputColumns(
        Param<String> prediction,
        Param<String> label,
        Param<String> probability,
        Param<String> rawPrediction,
        DoubleArrayParam thresholds)
        implements Serializable {
    /** Makes them for a stage, and gives it their defaults. */
    static OutputColumns of(Params stage) {
        return new OutputColumns(
                column(
                        stage,
                        "prediction",
                        "the value; or the class, as its number if all are numbers, or else its index"),
                column(stage, "predictedLabel", "the class as text"),
                column(
                        stage,
                        "probability",
                        "a vector of the classes' probabilities, in which the prediction is an index"),
                column(stage, "rawPrediction", "their logarithms"),
                new DoubleArrayParam(
                        stage,
                        "thresholds",
                        "one for each entry of the probability vector; the class is the one with the highest probability over its threshold"));
    }

    private static Param<String> column(Params stage, String name, String content) {
        Param<String> param = new Param<>(stage, name + "Col", "the column of " + content);
        stage.defaultParamMap().put(param, name);
        return param;
    }

    StructType appendTo(StructType schema, Params stage, Task task) {
        List<StructField> fields = List.of(
                DataTypes.createStructField(stage.getOrDefault(prediction), DataTypes.DoubleType, false),
                DataTypes.createStructField(stage.getOrDefault(label), DataTypes.StringType, false),
                DataTypes.createStructField(stage.getOrDefault(probability), SQLDataTypes.VectorType(), false),
                DataTypes.createStructField(stage.getOrDefault(rawPrediction), SQLDataTypes.VectorType(), false));
        return Scoring.append(schema, task == Task.REGRESSION ? fields.subList(0, 1) : fields);
    }
}
