package org.cascade4j.cuda.internal;

/** Rounding of counts. */
final class Sizes {
    private Sizes() {}

    /** How many parts of this size hold the count. */
    static long parts(long count, long size) {
        return (count + size - 1) / size;
    }

    static int roundUp(int count, int multiple) {
        return Math.toIntExact(parts(count, multiple) * multiple);
    }
}
