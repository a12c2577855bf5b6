package org.cascade4j.tabular.internal;

import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.engine.Rows;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.tabular.internal.dataset.ColumnRoles;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.cascade4j.tabular.internal.score.BatchPredictor;
import org.cascade4j.tabular.internal.score.PredictionWriter;
import org.cascade4j.tabular.internal.text.Numbers;

/** Reads text as training does, for tests. */
public final class Tables {
    public static final Settings ALL_ROWS = Settings.defaults()
            .with(Setting.VALIDATION_FRACTION, 0.0)
            .with(Setting.ALGORITHM, Algorithm.SDCC)
            .with(Setting.MAX_UNITS, 1);

    private Tables() {}

    public static Source source(String text) {
        return source(text.getBytes(StandardCharsets.UTF_8));
    }

    public static Source source(byte[] bytes) {
        return Source.of("t", new ByteArrayInputStream(bytes));
    }

    public static DataSplits problem(String text) {
        return problem(source(text), ReadOptions.DEFAULTS, ColumnRoles.GUESSED, new ArrayList<>());
    }

    public static DataSplits problem(Source source, ReadOptions options, ColumnRoles roles, List<String> warnings) {
        DataSplits problem = DatasetBuilder.read(source, options, roles, Precision.FLOAT32, warnings::add)
                .problem(ALL_ROWS, null, null);
        warnings.addAll(problem.warnings());
        return problem;
    }

    /** Each row's inputs and then its targets. */
    public static double[][] numbers(Dataset dataset) {
        Rows rows = dataset.rows();
        double[][] all = new double[rows.size()][];
        double[] inputs = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        for (int row = 0; row < all.length; row++) {
            rows.read(row, inputs, targets);
            all[row] = DoubleStream.concat(Arrays.stream(inputs), Arrays.stream(targets))
                    .toArray();
        }
        return all;
    }

    /** A header, and a line for each of the numbers from 0. */
    public static String csv(String header, int rows, IntFunction<String> line) {
        return header + "\n"
                + IntStream.range(0, rows)
                        .mapToObj(row -> line.apply(row) + "\n")
                        .collect(Collectors.joining());
    }

    public static ReadOptions skipping(String... missing) {
        return new ReadOptions(null, StandardCharsets.UTF_8, null, null, Numbers.UNKNOWN, null, List.of(missing), true);
    }

    public static Trained trained(String text) {
        return Trained.fit(problem(text), ALL_ROWS, Monitor.NONE, null);
    }

    public static String predict(Trained model, String text, ReadOptions options, boolean guarded, String... ids) {
        StringWriter out = new StringWriter();
        try (BatchPredictor scan =
                new BatchPredictor(model, source(text), options, false, List.of(ids), warning -> {})) {
            scan.visit(0, new PredictionWriter(out, model.schema().targets(), scan.carriedNames(), guarded));
        }
        return out.toString();
    }
}
