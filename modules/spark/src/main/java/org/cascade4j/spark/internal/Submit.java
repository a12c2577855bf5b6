package org.cascade4j.spark.internal;

import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.cascade4j.cli.internal.Main;

/** The entry point of spark-submit: the command line, with Spark reading and writing the tables. */
public final class Submit {
    private Submit() {}

    public static void main(String[] arguments) {
        int code = Main.run(arguments, new SparkTables(Submit::session));
        // A cluster manager may take any call of exit for a failure.
        if (code != 0) {
            System.exit(code);
        }
    }

    private static SparkSession session() {
        // A task that gave up waiting for its shard's executor would load the whole shard again elsewhere.
        SparkConf defaults =
                new SparkConf().setIfMissing("spark.locality.wait", "60s").setIfMissing("spark.log.level", "WARN");
        return SparkSession.builder().appName("cascade4j").config(defaults).getOrCreate();
    }
}
