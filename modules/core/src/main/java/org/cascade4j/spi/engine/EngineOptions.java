package org.cascade4j.spi.engine;

import org.cascade4j.Precision;

/**
 * How an engine computes.
 *
 * @param threads of the host
 * @param tf32 whether a GPU's float32 matrix products may round their factors to TF32
 */
public record EngineOptions(Precision precision, int threads, boolean tf32) {
    public EngineOptions(Precision precision, int threads) {
        this(precision, threads, false);
    }
}
