package org.cascade4j.internal.train.forecast;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.forecast.SeriesLayout;
import org.cascade4j.internal.plan.Spacing;
import org.cascade4j.internal.util.Hashes;
import org.jspecify.annotations.Nullable;

/** Finds whether a time column and a few other columns make each row unique, in series that have a row at most steps. */
final class SeriesDetector {
    /** Keys are looked for among the rows of this many latest times. */
    private static final int RECENT_TIMES = 8;

    private static final int MIN_TIMES = 6;
    private static final int MAX_KEYS = 4;
    private static final int MAX_CANDIDATES = 50;

    /** This share of the rows may repeat another's series and time. Their targets are averaged. */
    private static final double MAX_REPEATS = 0.01;

    /** The series have a row at this share of the recent times. */
    private static final double MIN_FILLED = 0.5;

    /** The times take up this share of their grid, as opening hours do. */
    private static final double MIN_GRID_SHARE = 0.15;

    private final Dataset data;
    private final int timeColumn;
    private final double[] times;
    private final double[][] recent;

    private SeriesDetector(Dataset data, int timeColumn, double[] rowTimes) {
        this.data = data;
        this.timeColumn = timeColumn;
        times = Spacing.distinct(rowTimes);
        double from = times[Math.max(0, times.length - RECENT_TIMES)];
        recent = data.select(ParallelArrays.filter(data.size(), row -> rowTimes[row] >= from))
                .rows()
                .inputColumns();
    }

    /**
     * The table's series, if it has them. The times are each row's, and not all missing.
     *
     * @param given the key columns, if the user named them. A table that they do not fit is then refused
     */
    static Optional<SeriesLayout> detect(Dataset data, int timeColumn, double[] times, @Nullable List<Integer> given) {
        SeriesDetector detector = new SeriesDetector(data, timeColumn, times);
        Optional<SeriesLayout> layout = detector.grid()
                .flatMap(spacing ->
                        Optional.ofNullable(given).or(detector::keys).map(keys -> detector.layout(keys, spacing)));
        if (given != null && layout.isEmpty()) {
            throw new InvalidInputException(
                    "series need at least " + MIN_TIMES + " different times, evenly spaced, such as days or months");
        } else if (given != null && !detector.areUnique(given)) {
            throw new InvalidInputException("some rows have the same series and time")
                    .withHint("series", "can name further columns that tell them apart");
        }
        return layout;
    }

    private boolean isDated() {
        return data.columns().get(timeColumn).type() == ColumnSpec.Type.DATE;
    }

    private SeriesLayout layout(List<Integer> keys, double spacing) {
        return new SeriesLayout(timeColumn, keys, spacing, times[times.length - 1], isDated());
    }

    private Optional<Double> grid() {
        return Spacing.of(times, isDated()).stream()
                .filter(spacing -> times.length
                        >= Math.max(MIN_TIMES, MIN_GRID_SHARE * (times[times.length - 1] - times[0]) / spacing))
                .boxed()
                .findFirst();
    }

    /** Adds the column that tells most rows apart, until all are. */
    private Optional<List<Integer>> keys() {
        List<Integer> candidates = IntStream.range(0, recent.length)
                .filter(this::mayBeKey)
                .limit(MAX_CANDIDATES)
                .boxed()
                .toList();
        List<Integer> keys = List.of();
        while (!areUnique(keys)) {
            List<Integer> before = keys;
            List<List<Integer>> longer = candidates.stream()
                    .filter(column -> before.size() < MAX_KEYS && !before.contains(column))
                    .map(column ->
                            Stream.concat(before.stream(), Stream.of(column)).toList())
                    .toList();
            List<Counts> counts = Parallel.map(longer.size(), i -> count(longer.get(i)));
            Optional<Integer> best = IntStream.range(0, longer.size())
                    .filter(i -> counts.get(i).cells()
                            >= MIN_FILLED * counts.get(i).series() * Math.min(RECENT_TIMES, times.length))
                    .boxed()
                    .max(Comparator.comparingInt((Integer i) -> counts.get(i).cells())
                            .thenComparingInt(i -> -counts.get(i).series())
                            .thenComparing(i -> isCategory(longer.get(i).get(before.size()))));
            if (best.isEmpty()) {
                return Optional.empty();
            }
            keys = longer.get(best.get());
        }
        return Optional.of(keys);
    }

    private boolean isCategory(int column) {
        return data.columns().get(column).type() == ColumnSpec.Type.CATEGORY;
    }

    private boolean mayBeKey(int column) {
        ColumnSpec.Type type = data.columns().get(column).type();
        return column != timeColumn
                && type != ColumnSpec.Type.DATE
                && Arrays.stream(recent[column]).allMatch(value -> value == Math.rint(value));
    }

    /** The different series of some recent rows, the different pairs of series and time, and the rows. */
    private record Counts(int series, int cells, int rows) {}

    private boolean areUnique(List<Integer> keys) {
        Counts counts = count(keys);
        return counts.rows() > 0 && counts.cells() >= (1 - MAX_REPEATS) * counts.rows();
    }

    /** Without the rows whose level is too rare to be listed. */
    private Counts count(List<Integer> keys) {
        int[] rows = IntStream.range(0, recent[timeColumn].length)
                .filter(row -> keys.stream().noneMatch(key -> isCategory(key) && recent[key][row] < 0))
                .toArray();
        return new Counts(
                countDistinct(rows, keys.stream()),
                countDistinct(rows, Stream.concat(keys.stream(), Stream.of(timeColumn))),
                rows.length);
    }

    /** The different combinations of these columns' values in some recent rows. */
    private int countDistinct(int[] rows, Stream<Integer> columns) {
        long[] hashes = Hashes.ofRows(
                columns.map(column -> recent[column]).toArray(double[][]::new), recent[timeColumn].length);
        long[] sorted = Arrays.stream(rows).mapToLong(row -> hashes[row]).toArray();
        Arrays.sort(sorted);
        return (int) IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .count();
    }
}
