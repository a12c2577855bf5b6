package org.cascade4j.internal.engine.cpu;

/** What the native kernels are compiled for. A processor that has one has those before it. */
public enum InstructionSet {
    AVX2(0),
    AVX512(1);

    private final int index;

    InstructionSet(int index) {
        this.index = index;
    }

    /** Its place in {@code jni.c}. */
    int index() {
        return index;
    }
}
