package org.cascade4j.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.cli.internal.Main;
import org.cascade4j.spark.LocalSpark;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkTablesTest {
    private static int run(String... arguments) {
        return Main.run(arguments, new SparkTables(() -> LocalSpark.SESSION));
    }

    @Test
    void trainsOnTextInShardsAndWritesPredictionsThatStayText(@TempDir Path folder) throws IOException {
        StringBuilder text = new StringBuilder("\uFEFFname;price;when;sold\r\n");
        for (int i = 0; i < 1200; i++) {
            text.append("=n" + i + ";" + i % 50 + ",5;" + (1 + i % 28) + "/02/2024;" + (i % 50 > 20 ? "-no" : "yes")
                    + "\r\n");
        }
        String data = Files.writeString(folder.resolve("sales.csv"), text).toString();
        String model = folder + "/sales.c4j";
        assertThat(run("train", data, "--delimiter", ";", "--max-units", "0", "--set", "batch_size=64", "-o", model))
                .isZero();
        assertThat(TableModel.load(Path.of(model)).columns()).containsExactly("price", "when");

        String[] predict = {"predict", model, data, "--delimiter", ";", "--id", "name", "-o", folder + "/scored"};
        assertThat(run(predict)).isZero();
        Dataset<Row> scored = LocalSpark.SESSION.read().option("header", true).csv(folder + "/scored");
        assertThat(scored.columns()).containsExactly("prediction", "probability_-no", "probability_yes", "name");
        assertThat(scored.count()).isEqualTo(1200);
        assertThat(scored.where("name = \"'=n49\"").first().getString(0)).isEqualTo("'-no");
        assertThat(run(predict)).as("the folder is never replaced").isEqualTo(2);
        assertThat(run("train", folder + "/absent.parquet", "-o", model)).isEqualTo(2);
    }

    @Test
    void anUpdateOnTheModelsOwnRowsDoesNotLearnThemByHeart(@TempDir Path folder) throws IOException {
        String data = noisyProduct(folder.resolve("train.csv"), 1).toString();
        TableSource later = TableSource.of(noisyProduct(folder.resolve("later.csv"), 2));
        Path first = folder.resolve("first.c4j");
        Path updated = folder.resolve("updated.c4j");
        new TableTrainer(Settings.defaults().with(Setting.MAX_UNITS, 16))
                .fit(Path.of(data))
                .save(first);

        // Small batches make the steps local, and so the jobs few.
        String[] update = {
            "train",
            data,
            "--init",
            first.toString(),
            "--max-units",
            "16",
            "--set",
            "members=1",
            "--set",
            "batch_size=64",
            "--set",
            "rule_trees=60",
            "-o",
            updated.toString()
        };
        assertThat(run(update)).isZero();
        assertThat(TableModel.load(updated).evaluate(later).metrics().logLoss())
                .isLessThan(
                        1.02 * TableModel.load(first).evaluate(later).metrics().logLoss());
    }

    private static Path noisyProduct(Path file, long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        StringBuilder text = new StringBuilder("a,b,c,y\n");
        for (int row = 0; row < 600; row++) {
            double[] x = random.doubles(3, -1, 1).toArray();
            text.append(x[0] + "," + x[1] + "," + x[2]
                    + (3 * x[0] * x[1] + 0.4 * random.nextGaussian() > 0 ? ",yes\n" : ",no\n"));
        }
        return Files.writeString(file, text);
    }
}
