package org.cascade4j;

/** What runs the matrix work. Engines agree to rounding, and a model from one works with any other. */
public enum Engine {
    /** The fastest engine that works here. */
    AUTO,
    /** Cache-sized tiles, BLAS and fused loops on several threads. */
    CPU,
    /** Plain ND4J ops, on whichever backend the application has. */
    ND4J,
    /** Fused CUDA kernels. It needs cascade4j-cuda on the class path, and an NVIDIA driver. */
    CUDA
}
