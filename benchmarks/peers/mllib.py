"""Trains an MLlib classifier on flights, and prints its test log loss and its seconds of training. For spark-submit.

Both have their default settings, apart from the bins that 228 airports need and the perceptron's two layers of 64 and 32.
They get the date as a day number, an hour and a weekday, as the other peers do.

Usage: mllib.py trees|perceptron TRAIN TEST
"""

import sys
import time

from pyspark.ml import Pipeline, classification, evaluation, feature
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as f

NUMBERS = ["day", "hour", "weekday", "distance"]
CATEGORIES = ["origin", "destination"]


def read(spark: SparkSession, path: str) -> DataFrame:
    return spark.read.parquet(path).select(
        f.dayofyear("date").alias("day"),
        (f.hour("date") + f.minute("date") / 60).alias("hour"),
        f.dayofweek("date").alias("weekday"),
        "distance",
        *CATEGORIES,
        (f.col("target") == "late").cast("double").alias("label"),
    )


def main(learner: str, train_file: str, test_file: str) -> None:
    spark = SparkSession.builder.config("spark.log.level", "ERROR").getOrCreate()
    train = read(spark, train_file).repartition(spark.sparkContext.defaultParallelism).cache()
    train.count()
    indices = [f"{name}_index" for name in CATEGORIES]
    stages = [feature.StringIndexer(inputCols=CATEGORIES, outputCols=indices, handleInvalid="keep")]
    if learner == "trees":
        stages.append(feature.VectorAssembler(inputCols=NUMBERS + indices, outputCol="features"))
    else:
        indicators = [f"{name}_indicators" for name in CATEGORIES]
        stages += [
            feature.OneHotEncoder(inputCols=indices, outputCols=indicators),
            feature.VectorAssembler(inputCols=NUMBERS, outputCol="numbers"),
            feature.StandardScaler(inputCol="numbers", outputCol="scaled", withMean=True),
            feature.VectorAssembler(inputCols=["scaled", *indicators], outputCol="features"),
        ]

    start = time.perf_counter()
    encoder = Pipeline(stages=stages).fit(train)
    encoded = encoder.transform(train)
    if learner == "trees":
        model = classification.GBTClassifier(maxBins=256, seed=1).fit(encoded)
    else:
        layers = [len(encoded.first().features), 64, 32, 2]
        model = classification.MultilayerPerceptronClassifier(layers=layers, seed=1).fit(encoded)
    seconds = time.perf_counter() - start

    scored = model.transform(encoder.transform(read(spark, test_file)))
    print(evaluation.MulticlassClassificationEvaluator(metricName="logLoss").evaluate(scored), seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
