package org.cascade4j.spark;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** One session for all the tests, in which a table of more than 500 rows stays in three shards. */
public final class LocalSpark {
    public static final SparkSession SESSION = SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.warehouse.dir", "target/warehouse")
            .config("spark.cascade4j.sampleRows", 500)
            .config("spark.cascade4j.shards", 3)
            .getOrCreate();

    private LocalSpark() {}

    /** Rows with nulls, in which the amount is a product of two columns plus a shop's effect, and the label is its sign. */
    public static Dataset<Row> sales(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Row> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            double x = random.nextDouble(-1, 1);
            double y = random.nextDouble(-1, 1);
            int shop = random.nextInt(30);
            double amount = 2 * x * y + (shop % 3 - 1) * 0.5 + random.nextGaussian() * 0.05;
            rows.add(RowFactory.create(
                    x,
                    row % 97 == 0 ? null : y,
                    row % 89 == 0 ? null : "shop " + shop,
                    java.sql.Date.valueOf(LocalDate.of(2024, 1, 1).plusDays(random.nextInt(300))),
                    amount,
                    amount > 0 ? 1.0 : 0.0));
        }
        return SESSION.createDataFrame(
                rows, StructType.fromDDL("x double, `y.z` double, shop string, day date, amount double, label double"));
    }

    /** Runs with one of this library's Spark settings changed. */
    public static void with(String name, String value, Runnable work) {
        String key = "spark.cascade4j." + name;
        String before = SESSION.conf().get(key, "0");
        SESSION.conf().set(key, value);
        try {
            work.run();
        } finally {
            SESSION.conf().set(key, before);
        }
    }
}
