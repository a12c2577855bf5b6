package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** The same table gives the same model from every source, and each model scores every source. .ci/run provides the writers. */
@EnabledIfEnvironmentVariable(named = "CASCADE4J_TEST_PYTHON", matches = ".+")
class WritersTest {
    private static final List<String> FILES = List.of(
            "pandas.csv", "pandas.parquet", "pyarrow", "duckdb.parquet", "openpyxl.xlsx", "libreoffice/openpyxl.xlsx");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everySourceOfATableGivesOneModel(int seed, @TempDir Path folder) throws Exception {
        Process writer = new ProcessBuilder(
                        System.getenv("CASCADE4J_TEST_PYTHON"),
                        "src/test/python/write_table.py",
                        "" + seed,
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        String log = new String(writer.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(writer.waitFor()).as(log).isZero();

        try (Connection database = DriverManager.getConnection(System.getenv("CASCADE4J_TEST_POSTGRES"));
                Statement statement = database.createStatement();
                InputStream csv = Files.newInputStream(folder.resolve("pandas.csv"))) {
            statement.execute("create temporary table t (" + Files.readString(folder.resolve("columns.sql")) + ")");
            database.unwrap(PGConnection.class).getCopyAPI().copyIn("copy t from stdin (format csv, header)", csv);
            List<TableSource> sources = Stream.concat(
                            FILES.stream().map(file -> TableSource.of(folder.resolve(file))),
                            Stream.of(TableSource.ofQuery(database, "select * from t order by ctid")))
                    .toList();
            TableTrainer trainer = new TableTrainer(
                    Settings.defaults().with(Setting.MAX_UNITS, 16).with(Setting.MEMBERS, 1));
            List<Double> expected = predictions(trainer.fit(sources.get(0)), sources.get(0));

            for (TableSource trained : sources) {
                TableModel model = trainer.fit(trained);
                assertThat(model.columns()).as("the inputs from %s", trained).hasSize(12);
                for (TableSource scored : sources) {
                    assertThat(predictions(model, scored))
                            .as("%s by the model of %s", scored, trained)
                            .isEqualTo(expected);
                }
            }
        }
    }

    private static List<Double> predictions(TableModel model, TableSource rows) {
        List<Double> values = new ArrayList<>();
        new BatchPredictor(model)
                .forEach(rows, row -> values.add(row.prediction().orElseThrow().value()));
        return values;
    }
}
