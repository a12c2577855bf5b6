package org.cascade4j.internal.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Features that are looked up by a category's level, or by the levels of two: target means, counts, and the index of
 * an embedding.
 */
public final class LevelTable implements FeatureEncoder {
    private static final long serialVersionUID = 1;
    /** A pair's key is the first column's level times this, plus the second's. One column's key is its level. */
    public static final long PAIR_FACTOR = 1L << 24;

    /** The name of the feature that counts a level's training rows, the only one that never saw a target. */
    public static final String COUNT = "log count";

    private final int[] columns;
    private final long[] keys;

    private final List<String> names;
    private final float[] values;

    /**
     * The arrays are not copied.
     *
     * @param columns one or two
     * @param keys rising, and none negative
     * @param names what each feature is, such as {@code mean} or {@code count}
     * @param values the features of each key in turn, and last those of any other key or of an unknown level
     */
    public LevelTable(int[] columns, long[] keys, List<String> names, float[] values) {
        if (columns.length < 1
                || columns.length > 2
                || values.length != (keys.length + 1L) * names.size()
                || IntStream.range(0, keys.length).anyMatch(i -> keys[i] <= (i == 0 ? -1 : keys[i - 1]))) {
            throw new IllegalArgumentException(
                    "a level table needs one or two columns, rising keys, and values for each");
        }
        this.columns = columns;
        this.keys = keys;
        this.names = List.copyOf(names);
        this.values = values;
    }

    /** The key of a row's levels in these columns, or -1 if one is unknown. */
    public static long key(int[] columns, double[] row) {
        long key = 0;
        for (int column : columns) {
            if (!(row[column] >= 0)) {
                return -1;
            }
            key = key * PAIR_FACTOR + (long) row[column];
        }
        return key;
    }

    @Override
    public int column() {
        return columns[0];
    }

    public int[] columns() {
        return columns.clone();
    }

    public long[] keys() {
        return keys.clone();
    }

    public List<String> names() {
        return names;
    }

    public float[] values() {
        return values.clone();
    }

    @Override
    public int width() {
        return names.size();
    }

    /** The position of a row's key, or the number of keys if it is not among them. */
    public int position(double[] row) {
        long key = key(columns, row);
        if (key >= 0 && key < keys.length && keys[(int) key] == key) {
            return (int) key;
        }
        int found = Arrays.binarySearch(keys, key);
        return found < 0 ? keys.length : found;
    }

    @Override
    public void encode(double[] row, double[] features, int at) {
        int start = position(row) * width();
        for (int i = 0; i < width(); i++) {
            features[at + i] = values[start + i];
        }
    }
}
