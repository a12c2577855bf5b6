package org.cascade4j.internal.model.network;

import java.io.Serializable;

/**
 * A learned table with a vector for each level or bin of a column. The vector of a row's index is a run of the
 * network's inputs.
 *
 * @param size the number of indices
 * @param width the length of a vector
 */
public record Embedding(int size, int width) implements Serializable {
    public Embedding {
        if (size < 1 || width < 1) {
            throw new IllegalArgumentException("an embedding needs an index and a width");
        }
    }

    /** The number of weights, which lie vector by vector. */
    public int weights() {
        return Math.multiplyExact(size, width);
    }
}
