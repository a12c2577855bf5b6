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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.export.Exports;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.Prediction;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.source.TableSource;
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
    void theUsualPipelineOfAnIndexerAndAnAssemblerIsSavedAndLoaded(@TempDir Path folder) throws IOException {
        new Pipeline()
                .setStages(new PipelineStage[] {
                    new StringIndexer().setInputCol("shop").setOutputCol("code").setHandleInvalid("keep"),
                    new VectorAssembler()
                            .setInputCols(new String[] {"x", "y", "code"})
                            .setOutputCol("features")
                            .setHandleInvalid("keep"),
                    new Cascade4jClassifier().setMaxUnits(16).setSettings("rule_trees=0", "members=1", "batch_size=256")
                })
                .fit(TRAIN.withColumnRenamed("y.z", "y"))
                .save(folder + "/model");
        PipelineModel model = PipelineModel.load(folder + "/model");

        assertThat(((Cascade4jModel) model.stages()[2]).tableModel().columns()).containsExactly("x", "y", "code");
        assertThat(new BinaryClassificationEvaluator().evaluate(model.transform(TEST.withColumnRenamed("y.z", "y"))))
                .isGreaterThan(0.95);
    }

    private static Dataset<Row> vectors(boolean sparse) {
        List<Row> rows = IntStream.range(0, 300)
                .mapToObj(i -> {
                    org.apache.spark.ml.linalg.Vector dense =
                            org.apache.spark.ml.linalg.Vectors.dense(i % 3 == 0 ? Math.sin(i) : 0, i % 2, 0.0);
                    return RowFactory.create(sparse ? dense.toSparse() : dense, 3 * dense.apply(0) - dense.apply(1));
                })
                .toList();
        return LocalSpark.SESSION.createDataFrame(
                rows, new StructType().add("v", SQLDataTypes.VectorType()).add("label", "double"));
    }

    @Test
    void sparseVectorsWithoutNamesAreReadAsDenseOnesAre() {
        Cascade4jRegressor regressor =
                new Cascade4jRegressor().setFeaturesCol("v").setMaxUnits(0);
        Cascade4jModel model = regressor.fit(vectors(true));

        assertThat(model.tableModel().columns()).containsExactly("v_0", "v_1");
        assertThat(new RegressionEvaluator().evaluate(model.transform(vectors(false))))
                .isLessThan(0.1);
        assertThat(model.transform(vectors(true)).drop("v").collectAsList())
                .isEqualTo(regressor
                        .fit(vectors(false))
                        .transform(vectors(false))
                        .drop("v")
                        .collectAsList());
        assertThatThrownBy(() -> regressor.setFeaturesCol("label").fit(vectors(true)))
                .hasMessageContaining("featuresCol");
    }

    @Test
    void thresholdsChooseTheClassAsSparksOwnClassifiersDo() {
        Cascade4jModel model =
                classifier().setMaxUnits(0).setThresholds(0.8, 0.2).fit(TRAIN.limit(400));
        List<Row> scored = model.transform(TEST).collectAsList();
        ToDoubleFunction<Row> probability = row ->
                row.<org.apache.spark.ml.linalg.Vector>getAs("probability").apply(1);

        assertThat(scored)
                .anyMatch(row -> probability.applyAsDouble(row) > 0.2 && probability.applyAsDouble(row) < 0.5)
                .allMatch(row -> row.<Double>getAs("prediction") == (probability.applyAsDouble(row) > 0.2 ? 1 : 0));
        assertThatThrownBy(() -> model.setThresholds(1, 1, 1).transform(TEST)).hasMessageContaining("3 entries");
    }

    @Test
    void aDataFrameAndTheFolderThatSparkWritesOfItGiveOneModel(@TempDir Path folder) {
        Dataset<Row> rows = TRAIN.limit(300)
                .selectExpr(
                        "struct(x, `y.z` as y) as place",
                        "shop",
                        "day",
                        "x > 0.3 as open",
                        "cast(x * 90 as decimal(6, 2)) as price",
                        "timestamp_seconds(1700000000 + cast(x * 1e7 as long)) as seen",
                        "amount")
                .coalesce(1);
        Path parts = folder.resolve("sales");
        rows.write().parquet(parts.toString());
        TableTrainer trainer = new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 4));
        List<List<Double>> predictions = new ArrayList<>();
        for (TableSource trained : List.of(DataFrames.source(rows), TableSource.of(parts))) {
            TableModel model = trainer.fit(trained);
            assertThat(model.columns()).startsWith("place.x", "place.y").hasSize(7);
            for (TableSource scored : List.of(DataFrames.source(rows), TableSource.of(parts))) {
                List<Double> values = new ArrayList<>();
                new BatchPredictor(model)
                        .forEach(
                                scored,
                                row -> values.add(row.prediction().orElseThrow().value()));
                predictions.add(values);
            }
        }

        assertThat(predictions).containsOnly(predictions.get(0));
    }

    @Test
    void probabilitiesAreIndexedByNumberedClasses() {
        assertThat(ClassNumbers.of(List.of("1", "3"))
                        .cells(List.of("3", 0.25, 0.75), new double[0])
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
