package org.cascade4j.internal.model;

import java.util.Arrays;

/** A feature for each of a category's common levels, which is 1 in its rows. Other levels leave them all at 0. */
public final class OneHot implements FeatureEncoder {
    private static final long serialVersionUID = 1;
    private final int column;
    private final int[] levels;

    /** The levels' indices must rise. */
    public OneHot(int column, int[] levels) {
        if (!Arrays.equals(levels, Arrays.stream(levels).sorted().distinct().toArray())) {
            throw new IllegalArgumentException("the levels of a one-hot encoding must rise");
        }
        this.column = column;
        this.levels = levels.clone();
    }

    @Override
    public int column() {
        return column;
    }

    public int[] levels() {
        return levels.clone();
    }

    @Override
    public int width() {
        return levels.length;
    }

    @Override
    public void encode(double[] columns, double[] features, int at) {
        Arrays.fill(features, at, at + levels.length, 0);
        int position = position(columns[column]);
        if (position >= 0) {
            features[at + position] = 1;
        }
    }

    /** Which of its features a level has. It is negative for any other level. */
    public int position(double level) {
        return level >= 0 ? Arrays.binarySearch(levels, (int) level) : -1;
    }
}
