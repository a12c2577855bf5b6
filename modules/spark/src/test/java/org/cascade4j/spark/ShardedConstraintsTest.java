package org.cascade4j.spark;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class ShardedConstraintsTest {
    private static Dataset<Row> rows(int count) {
        return LocalSpark.SESSION
                .range(count)
                .select(expr("id / " + count).as("x"))
                .withColumn("label", expr("sin(12 * x) - 3 * x"));
    }

    @Test
    void aModelFromShardsKeepsItsDirection() {
        Cascade4jModel model = new Cascade4jRegressor()
                .setDecreasingCols("x")
                .setMaxUnits(4)
                .setSettings("members=1", "stage_steps=3", "rule_trees=5")
                .fit(rows(900));

        double[] negated = model.transform(rows(60)).orderBy("x").select("prediction").collectAsList().stream()
                .mapToDouble(row -> -row.getDouble(0))
                .toArray();
        assertThat(negated).isSorted();
        assertThat(negated[59] - negated[0]).isGreaterThan(1);
    }
}
