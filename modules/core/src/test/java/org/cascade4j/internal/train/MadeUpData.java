package org.cascade4j.internal.train;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Vectors;

/** Seeded tables, and ways to train on them quickly. */
final class MadeUpData {
    static final Settings QUICK = Settings.defaults()
            .with(Setting.MAX_UNITS, 32)
            .with(Setting.STAGE_STEPS, 60)
            .with(Setting.RULE_TREES, 60)
            .with(Setting.THREADS, 1);

    private MadeUpData() {}

    /** Each row is its columns and then its target. No classes means regression. */
    static Dataset table(
            int rows, long seed, int classes, List<ColumnSpec> columns, Function<SplittableRandom, double[]> row) {
        SplittableRandom random = new SplittableRandom(seed);
        return of(Stream.generate(() -> row.apply(random)).limit(rows).toList(), classes, columns);
    }

    static Dataset of(List<double[]> rows, int classes, List<ColumnSpec> columns) {
        return new Dataset(
                new ArrayRows(
                        rows.stream()
                                .map(row -> Arrays.copyOf(row, row.length - 1))
                                .toArray(double[][]::new),
                        rows.stream()
                                .map(row -> new double[] {row[row.length - 1]})
                                .toArray(double[][]::new),
                        null),
                columns,
                classes == 0 ? List.of() : List.of(classes));
    }

    static List<ColumnSpec> numbers(int count) {
        return Collections.nCopies(count, ColumnSpec.NUMBER);
    }

    static TrainingOutcome train(Settings settings, Dataset data) {
        return new TrainingRun(settings, Monitor.NONE).run(data, null);
    }

    static double[] predict(Model model, double... columns) {
        return model.predict(model.trained().cascade().encode(columns));
    }

    static List<double[]> predictions(Model model, Dataset data) {
        List<double[]> predictions = new ArrayList<>();
        model.trained()
                .cascade()
                .columnPredictor(data.size())
                .predict(
                        data.size(),
                        (columns, row) -> data.rows().read(row, columns, new double[1]),
                        (row, each) -> predictions.add(each));
        return predictions;
    }

    static double r2(Model model, Dataset data) {
        return r2(predictions(model, data), data);
    }

    static double r2(List<double[]> predictions, Dataset data) {
        double[] actual = data.firstTarget();
        Moments moments = new Moments();
        Arrays.stream(actual).forEach(value -> moments.add(value, 1));
        return 1
                - IntStream.range(0, actual.length)
                                .mapToDouble(row -> Math.pow(predictions.get(row)[0] - actual[row], 2))
                                .sum()
                        / moments.squares();
    }

    static double errorRate(Model model, Dataset data) {
        List<double[]> predictions = predictions(model, data);
        double[] actual = data.firstTarget();
        return IntStream.range(0, actual.length)
                .map(row -> Vectors.argMax(predictions.get(row), 0, predictions.get(row).length) == actual[row] ? 0 : 1)
                .average()
                .orElseThrow();
    }
}
