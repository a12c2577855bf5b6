package org.cascade4j.tabular.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.PredictedRow;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;

/** Small tables made of text, for tests. */
public final class Tables {
    /** Trains in a moment, on all the rows. */
    public static final Settings ALL_ROWS = Settings.defaults()
            .with(Setting.VALIDATION_FRACTION, 0.0)
            .with(Setting.ALGORITHM, Algorithm.SDCC)
            .with(Setting.MAX_UNITS, 1);

    /** The default algorithm, kept small. */
    public static final Settings SMALL_AUTO = Settings.defaults()
            .with(Setting.MAX_UNITS, 16)
            .with(Setting.RULE_TREES, 20)
            .with(Setting.THREADS, 1);

    private Tables() {}

    public static TableSource source(String text) {
        return TableSource.of("t", new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    }

    public static TableSource skipping(String text) {
        return source(text).withOptions(ReadOptions.defaults().withSkipBadRows(true));
    }

    /** A header, and a line for each of the numbers from 0. */
    public static String csv(String header, int rows, IntFunction<String> line) {
        return header + "\n"
                + IntStream.range(0, rows)
                        .mapToObj(row -> line.apply(row) + "\n")
                        .collect(Collectors.joining());
    }

    /** A header, and lines whose cells are drawn with a seed. */
    public static String drawn(
            String header, int rows, long seed, BiFunction<Integer, SplittableRandom, List<?>> cells) {
        SplittableRandom random = new SplittableRandom(seed);
        return csv(
                header,
                rows,
                row -> cells.apply(row, random).stream().map(String::valueOf).collect(Collectors.joining(",")));
    }

    /** The numbers in the last column of a table with a header. */
    public static double[] lastColumn(String text) {
        return text.lines()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                .toArray();
    }

    public static int poisson(double mean, SplittableRandom random) {
        int count = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            count++;
        }
        return count;
    }

    /** The share of a table's targets, in its last column, that lie within their 90% intervals. */
    public static double coverage(TableModel model, String text) {
        double[] actual = lastColumn(text);
        try (Stream<PredictedRow> rows = new BatchPredictor(model).stream(source(text))) {
            return rows.filter(row ->
                                    row.prediction().orElseThrow().interval(0.9).contains(actual[(int) row.index()]))
                            .count()
                    / (double) actual.length;
        }
    }

    public static TableModel trained(String text) {
        return new TableTrainer(ALL_ROWS).fit(source(text));
    }

    /** The CSV that the predictor writes. */
    public static String predict(BatchPredictor predictor, TableSource source) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        predictor.writeCsv(source, out);
        return out.toString(StandardCharsets.UTF_8);
    }

    public static String predict(TableModel model, String text) {
        return predict(new BatchPredictor(model), source(text));
    }

    public static byte[] bytes(TableModel model) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        model.save(out);
        return out.toByteArray();
    }
}
