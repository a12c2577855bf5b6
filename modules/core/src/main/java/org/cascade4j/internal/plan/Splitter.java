package org.cascade4j.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.data.Dataset;
import org.jspecify.annotations.Nullable;

/**
 * Splits a dataset so that validation does not flatter. With times, the latest rows are held out. Otherwise the split
 * is stratified, and keeps together the rows of a group and the {@linkplain RowCopies copies} of a row.
 */
public final class Splitter {
    private static final double MIN_LATER_SHARE = 0.1;

    private final Dataset data;
    private final double[] target;

    /** For each row, the first row that it must stay with; null where every row stands alone. */
    private final int @Nullable [] leaders;

    private Splitter(Dataset data, int @Nullable [] leaders) {
        this.data = data;
        this.leaders = leaders;
        target = data.firstTarget();
    }

    public static Splitter of(Dataset data) {
        int[] leaders = RowCopies.leaders(data.rows());
        IntToDoubleFunction groups = data.groups();
        return new Splitter(data, groups == null ? leaders : joinGroups(leaders, groups, data.size()));
    }

    /** A union-find, since a copy may link two groups. */
    private static int[] joinGroups(int @Nullable [] copies, IntToDoubleFunction groups, int rows) {
        int[] leaders = copies == null ? IntStream.range(0, rows).toArray() : copies;
        Map<Double, Integer> firstRows = new HashMap<>();
        for (int row = 0; row < rows; row++) {
            double group = groups.applyAsDouble(row);
            Integer first = Double.isNaN(group) ? null : firstRows.putIfAbsent(group, row);
            if (first != null) {
                int one = root(leaders, first);
                int other = root(leaders, row);
                leaders[Math.max(one, other)] = Math.min(one, other);
            }
        }
        Arrays.setAll(leaders, row -> root(leaders, row));
        return leaders;
    }

    private static int root(int[] leaders, int row) {
        int at = row;
        while (leaders[at] != at) {
            leaders[at] = leaders[leaders[at]];
            at = leaders[at];
        }
        return at;
    }

    /** The number of rows or groups that can be split apart. */
    public int units() {
        return leaders == null ? target.length : leaderRows(leaders).length;
    }

    /** Holds out about this share of the rows, and none if that is too few. */
    public Holdout holdout(double fraction, long seed) {
        IntToDoubleFunction times = data.times();
        boolean classes = !data.classes().isEmpty();
        if (times != null && fraction > 0) {
            double[] time = unitTimes(times);
            double cut = timeAt(time, 1 - fraction);
            return Holdout.where(time.length, row -> time[row] >= cut).orNone();
        } else if (leaders == null) {
            return Holdout.of(target, classes, fraction, seed);
        }
        int[] units = leaderRows(leaders);
        int[] held = Holdout.stratified(pick(units), classes, fraction, seed).held();
        return spread(leaders, units, held).orNone();
    }

    /**
     * The folds of a cross-validation. With times, the rows are cut into one more period than there are folds, and
     * each fold holds out a period and keeps only those before it.
     */
    public List<Holdout> folds(int count, long seed) {
        IntToDoubleFunction times = data.times();
        if (times == null) {
            int[] folds = foldOfEachRow(count, seed);
            return IntStream.range(0, count)
                    .mapToObj(fold -> Holdout.where(folds.length, row -> folds[row] == fold))
                    .toList();
        }
        double[] time = unitTimes(times);
        List<Holdout> folds = new ArrayList<>();
        for (int fold = 1; fold <= count; fold++) {
            double from = timeAt(time, fold / (count + 1.0));
            double to = fold == count ? Double.POSITIVE_INFINITY : timeAt(time, (fold + 1) / (count + 1.0));
            if (from >= to) {
                throw new InvalidInputException("the rows have too few different times for " + count + " folds");
            }
            folds.add(Holdout.where(time.length, row -> time[row] < from, row -> time[row] >= from && time[row] < to));
        }
        return folds;
    }

    /** Each row's fold, whatever its time. */
    public int[] foldOfEachRow(int count, long seed) {
        if (units() < count) {
            throw new InvalidInputException("there are too few " + (leaders == null ? "rows" : "groups of rows")
                    + " for " + count + " folds: " + units());
        } else if (leaders == null) {
            return Holdout.foldOfEachRow(target, count, seed);
        }
        int[] units = leaderRows(leaders);
        int[] unitFolds = Holdout.foldOfEachRow(pick(units), count, seed);
        return Arrays.stream(leaders)
                .map(leader -> unitFolds[Arrays.binarySearch(units, leader)])
                .toArray();
    }

    private static int[] leaderRows(int[] leaders) {
        return IntStream.range(0, leaders.length)
                .filter(row -> leaders[row] == row)
                .toArray();
    }

    private double[] pick(int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> target[row]).toArray();
    }

    private static Holdout spread(int[] leaders, int[] units, int[] heldUnits) {
        BitSet held = new BitSet();
        Arrays.stream(heldUnits).forEach(unit -> held.set(units[unit]));
        return Holdout.where(leaders.length, row -> held.get(leaders[row]));
    }

    /**
     * A group's time is that of its earliest row, so that no row that is held out is earlier than the cut. But where most groups
     * begin together, as series do, there is no later group, and each row has its own time.
     */
    private double[] unitTimes(IntToDoubleFunction times) {
        double[] time = IntStream.range(0, target.length)
                .mapToDouble(times)
                .map(value -> Double.isNaN(value) ? Double.NEGATIVE_INFINITY : value)
                .toArray();
        if (leaders == null) {
            return time;
        }
        double[] starts = time.clone();
        for (int row = 0; row < time.length; row++) {
            starts[leaders[row]] = Math.min(starts[leaders[row]], time[row]);
        }
        Arrays.setAll(starts, row -> starts[leaders[row]]);
        double first = Arrays.stream(starts).min().orElse(0);
        return Arrays.stream(starts).filter(start -> start > first).count() < MIN_LATER_SHARE * time.length
                ? time
                : starts;
    }

    /** The time with about this share of the rows before it, and at least one. */
    static double timeAt(double[] times, double share) {
        double[] sorted = times.clone();
        Arrays.sort(sorted);
        return Arrays.stream(sorted, Math.min((int) (share * sorted.length), sorted.length - 1), sorted.length)
                .filter(time -> time > sorted[0])
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("all rows have the same time, so none are the latest"));
    }
}
