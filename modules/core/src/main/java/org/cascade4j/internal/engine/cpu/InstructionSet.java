package org.cascade4j.internal.engine.cpu;

/** What the native kernels are compiled for. A processor that has one has those before it. */
public enum InstructionSet {
    AVX2,
    AVX512
}
