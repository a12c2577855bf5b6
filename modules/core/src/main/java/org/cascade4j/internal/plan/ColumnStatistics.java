package org.cascade4j.internal.plan;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.util.Moments;

/** One column's values in the training rows. */
final class ColumnStatistics {
    private final Moments moments = new Moments();
    private final double[] levelCounts;
    /** The rows whose level is not listed, each of which is the only one of its level, and their count by weight. */
    private int unlistedRows;

    private double unlistedCount;
    private boolean gaps;
    private boolean whole = true;

    private ColumnStatistics(int levels) {
        levelCounts = new double[levels];
    }

    static List<ColumnStatistics> of(Rows rows, List<ColumnSpec> columns) {
        List<ColumnStatistics> all = columns.stream()
                .map(column -> new ColumnStatistics(column.levels()))
                .toList();

        double[] values = new double[rows.inputs()];
        double[] targets = new double[rows.targets()];
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, values, targets);
            double weight = rows.weight(row);
            for (int column = 0; column < values.length; column++) {
                all.get(column).add(values[column], weight);
            }
        }
        return all;
    }

    private void add(double value, double weight) {
        if (levelCounts.length > 0 && !(value >= 0)) {
            unlistedRows++;
            unlistedCount += Math.max(1, weight);
        } else if (Double.isNaN(value)) {
            gaps = true;
        } else if (levelCounts.length == 0) {
            moments.add(value, weight);
            whole &= value == Math.rint(value);
        } else if (value < levelCounts.length) {
            // A weight of 2 is a doubled row, but small weights must not make every level rare.
            levelCounts[(int) value] += Math.max(1, weight);
        }
    }

    Moments moments() {
        return moments;
    }

    boolean hasGaps() {
        return gaps;
    }

    /** Whether every value is a whole number; for dates, that none has a time of day. */
    boolean isWhole() {
        return whole;
    }

    double count(int level) {
        return levelCounts[level];
    }

    /** The levels with at least this count, rising. */
    int[] levelsWith(double minCount) {
        return IntStream.range(0, levelCounts.length)
                .filter(level -> levelCounts[level] >= minCount)
                .toArray();
    }

    /** How many different levels the rows have. */
    int levels() {
        return levelsWith(1).length + unlistedRows;
    }

    double total() {
        return Arrays.stream(levelCounts).sum() + unlistedCount;
    }
}
