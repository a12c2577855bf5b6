package org.cascade4j.tabular.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.BatchPredictor;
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
