package org.cascade4j.spi.engine;

/** A finished network held by an engine, which takes tiles of rows through it in float32. For one thread. */
public interface Forward extends AutoCloseable {
    /** The rows in a tile. */
    int width();

    /**
     * Computes the outputs' sums, averaged over an ensemble's members.
     *
     * @param inputs [inputs, width]
     * @param sums [outputs, width], overwritten
     */
    void sums(float[][] inputs, float[][] sums);

    @Override
    void close();
}
