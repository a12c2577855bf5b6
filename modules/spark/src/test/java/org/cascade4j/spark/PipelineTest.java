package org.cascade4j.spark;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.export.Exports;
import org.cascade4j.tabular.Prediction;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest {
    private static final Dataset<Row> TRAIN = LocalSpark.sales(1500, 1);
    private static final Dataset<Row> TEST = LocalSpark.sales(300, 2);

    private static Cascade4jClassifier classifier() {
        return new Cascade4jClassifier()
                .setInputCols("x", "y.z", "shop")
                .setMaxUnits(16)
                .setSettings("rule_trees=0", "members=1", "batch_size=256");
    }

    @Test
    void aPipelineAndItsModelAreSavedAndLoaded(@TempDir Path folder) throws IOException {
        new Pipeline()
                .setStages(new PipelineStage[] {classifier().setPredictionCol("guess")})
                .save(folder + "/pipeline");
        PipelineModel model = Pipeline.load(folder + "/pipeline").fit(TRAIN);
        model.save(folder + "/model");
        Dataset<Row> scored = PipelineModel.load(folder + "/model").transform(TEST);
        assertThat(scored.collectAsList()).isEqualTo(model.transform(TEST).collectAsList());
        assertThat(new BinaryClassificationEvaluator().evaluate(scored)).isGreaterThan(0.95);
        assertThat(new MulticlassClassificationEvaluator()
                        .setPredictionCol("guess")
                        .setMetricName("accuracy")
                        .evaluate(scored))
                .isGreaterThan(0.85);
        ByteArrayOutputStream onnx = new ByteArrayOutputStream();
        Exports.onnx(((Cascade4jModel) model.stages()[0]).tableModel(), onnx);
        assertThat(onnx.toString(StandardCharsets.ISO_8859_1)).contains("shop 29");
    }

    @Test
    void aRecodingOfTheLabelIsNoInputByDefault() {
        Dataset<Row> raw = TRAIN.selectExpr("x", "shop", "if(cast(label as double) > 0, 'sold', 'kept') as outcome");
        PipelineModel model = new Pipeline()
                .setStages(new PipelineStage[] {
                    new StringIndexer().setInputCol("outcome").setOutputCol("label"),
                    new Cascade4jClassifier().setMaxUnits(0)
                })
                .fit(raw);
        assertThat(((Cascade4jModel) model.stages()[1]).tableModel().columns()).containsExactly("x", "shop");

        Cascade4jModel amounts = new Cascade4jRegressor()
                .setMaxUnits(0)
                .fit(TRAIN.selectExpr("x", "amount", "exp(amount / 100) as label"));
        assertThat(amounts.tableModel().columns()).containsExactly("x");
    }

    @Test
    void aCrossValidatorPrefersHiddenUnitsForAProduct() {
        Cascade4jRegressor regressor = new Cascade4jRegressor()
                .setLabelCol("amount")
                .setSettings("rule_trees=0", "members=1", "batch_size=256");
        CrossValidatorModel chosen = new CrossValidator()
                .setEstimator(regressor)
                .setEvaluator(new RegressionEvaluator().setLabelCol("amount"))
                .setEstimatorParamMaps(new ParamGridBuilder()
                        .addGrid(regressor.maxUnits(), new int[] {0, 16})
                        .build())
                .setNumFolds(2)
                .fit(TRAIN.drop("label").limit(800));
        assertThat(chosen.avgMetrics()[1]).isLessThan(0.7 * chosen.avgMetrics()[0]);
        assertThat(((Cascade4jModel) chosen.bestModel()).tableModel().model().hiddenUnits())
                .isEqualTo(16);
    }

    @Test
    void aModelFromAFileScoresADataFrameAsItScoresARow(@TempDir Path folder) throws IOException {
        StringBuilder text = new StringBuilder("x,shop,day,size\n");
        IntStream.range(0, 90)
                .forEach(i -> text.append(Math.sin(i) + ",shop " + i % 4 + ","
                        + LocalDate.of(2024, 1, 1).plusDays(i * 7L % 90) + "," + (i % 4 > 1 ? "large" : "small")
                        + "\n"));
        TableModel model = new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 4))
                .fit(Files.writeString(folder.resolve("t.csv"), text));
        for (Row row : new Cascade4jModel(model).transform(TEST).collectAsList()) {
            Map<String, Object> cells = new HashMap<>();
            model.columns().forEach(column -> cells.put(column, row.getAs(column)));
            Prediction expected = model.predict(cells);
            assertThat(row.<String>getAs("predictedLabel")).isEqualTo(expected.label());
            assertThat(row.<Double>getAs("prediction"))
                    .isEqualTo(model.classes().indexOf(expected.label()));
            assertThat(row.<org.apache.spark.ml.linalg.Vector>getAs("probability")
                            .apply(1))
                    .isCloseTo(expected.probabilities().get("small"), within(1e-9));
        }
        assertThatThrownBy(() -> new Cascade4jModel(model).transform(TEST.drop("shop")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'shop'");
    }

    @Test
    void probabilitiesAreIndexedByNumberedClasses() {
        assertThat(ClassNumbers.of(List.of("1", "3"))
                        .cells(List.of("3", 0.25, 0.75))
                        .limit(3)
                        .map(String::valueOf))
                .containsExactly("3.0", "3", "[0.0,0.25,0.0,0.75]");
    }

    @Test
    void columnsThatCannotBeUsedAreNamed() {
        assertThatThrownBy(() -> classifier().setLabelCol("lable").fit(TRAIN))
                .hasMessageContainingAll("no column 'lable'", "'label'");
        assertThatThrownBy(() -> classifier().fit(TRAIN.withColumn("x", expr("array(x)"))))
                .hasMessageContaining("array<double>");
        assertThatThrownBy(() -> classifier().fit(TRAIN.withColumn("prediction", expr("1"))))
                .hasMessageContaining("already has");
    }
}
