package org.cascade4j.internal.model.explain;

import java.util.Arrays;

/** Each column's mean absolute contribution over the rows that are added. An instance belongs to one thread. */
public final class Importances {
    private final double[] sums;
    private long rows;

    public Importances(int columns) {
        sums = new double[columns];
    }

    public void add(Attribution attribution) {
        for (int column = 0; column < sums.length; column++) {
            sums[column] += Math.abs(attribution.contributions()[column]);
        }
        rows++;
    }

    /** One for each column; all 0 before the first row. */
    public double[] values() {
        return Arrays.stream(sums).map(sum -> sum / Math.max(1, rows)).toArray();
    }
}
