package org.cascade4j.spi.engine;

import org.cascade4j.Precision;

/**
 * How an engine computes.
 *
 * @param threads of the host
 * @param tf32 whether a GPU's float32 matrix products may round their factors to TF32
 * @param card which of the visible GPUs, from 0
 */
public record EngineOptions(Precision precision, int threads, boolean tf32, int card) {
    public EngineOptions(Precision precision, int threads, boolean tf32) {
        this(precision, threads, tf32, 0);
    }

    public EngineOptions onCard(int other) {
        return new EngineOptions(precision, threads, tf32, other);
    }

    public EngineOptions(Precision precision, int threads) {
        this(precision, threads, false);
    }
}
