package org.cascade4j.internal.plan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.cascade4j.internal.util.Moments;

/** One column's values in the training rows. */
public final class ColumnStatistics implements Serializable {
    private static final long serialVersionUID = 1;
    private final Moments moments = new Moments();
    private final double[] levelCounts;
    /** The rows whose level is not listed, each of which is the only one of its level, and their count by weight. */
    private int unlistedRows;

    private double unlistedCount;
    private boolean gaps;
    private boolean whole = true;

    /** The levels are 0 unless it is a category. */
    public ColumnStatistics(int levels) {
        levelCounts = new double[levels];
    }

    /** Takes in some values, and returns itself. */
    public ColumnStatistics add(double[] values, double[] weights) {
        if (levelCounts.length == 0) {
            gaps |= moments.addAll(values, weights) < values.length;
            for (int i = 0; whole && i < values.length; i++) {
                whole = Double.isNaN(values[i]) || values[i] == Math.rint(values[i]);
            }
            return this;
        }
        for (int i = 0; i < values.length; i++) {
            // A weight of 2 is a doubled row, but small weights must not make every level rare.
            double count = weights[i] > 1 ? weights[i] : 1;
            if (!(values[i] >= 0)) {
                unlistedRows++;
                unlistedCount += count;
            } else if (values[i] < levelCounts.length) {
                levelCounts[(int) values[i]] += count;
            }
        }
        return this;
    }

    /** Takes in the statistics of other rows, and returns itself. */
    public ColumnStatistics merge(ColumnStatistics other) {
        moments.addAll(other.moments);
        Arrays.setAll(levelCounts, level -> levelCounts[level] + other.levelCounts[level]);
        unlistedRows += other.unlistedRows;
        unlistedCount += other.unlistedCount;
        gaps |= other.gaps;
        whole &= other.whole;
        return this;
    }

    int size() {
        return levelCounts.length;
    }

    public Moments moments() {
        return moments;
    }

    public boolean hasGaps() {
        return gaps;
    }

    /** Whether every value is a whole number; for dates, that none has a time of day. */
    public boolean isWhole() {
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
