package org.cascade4j.internal.model;

import java.io.Serializable;
import java.util.Arrays;
import org.cascade4j.internal.util.Vectors;

/** Turns one feature into the index of an embedding's vector. */
public sealed interface EmbeddingIndex extends Serializable {
    int feature();

    /** The number of indices. */
    int size();

    int of(double value);

    /** Writes the indices of many values at once. */
    default void of(double[] values, int[] indices) {
        Arrays.setAll(indices, row -> of(values[row]));
    }

    /** The feature is the index: its whole part, held within the table. */
    record Level(int feature, int size) implements EmbeddingIndex {
        @Override
        public int of(double value) {
            return (int) Math.max(0, Math.min(value, size - 1));
        }
    }

    /** The index is the number of edges that the value is above. The edges rise, and must not be changed. */
    @SuppressWarnings("ArrayRecordComponent") // Searched for every row.
    record Bins(int feature, double[] edges) implements EmbeddingIndex {
        @Override
        public int size() {
            return edges.length + 1;
        }

        @Override
        public int of(double value) {
            return Vectors.countBelow(edges, value);
        }

        @Override
        public void of(double[] values, int[] indices) {
            Vectors.countBelow(edges, values, indices);
        }
    }
}
