package org.cascade4j.cuda.internal;

import org.cascade4j.cuda.internal.Multiplier.Operand;

/**
 * How many rows a batched pass takes at a time. A chunk's matrices are [lines, members, rows].
 *
 * @param rows of each member; a multiple of four times the slices
 * @param slices into which a member's rows are cut for a gradient, which has too few entries to keep a card busy
 */
record ChunkShape(int members, int rows, int slices) {
    /** The fixed-point sums of batch.cu hold this many terms. */
    private static final int MAX_ROWS = 1 << 16;

    /** About 256 tiles of a product. */
    private static final long ENTRIES_TO_FILL_A_CARD = 1 << 21;

    private static final int MIN_SLICE_ROWS = 256;

    /** The shape that takes ranges of this length in the fewest equal chunks of at most so many numbers. */
    static ChunkShape of(int members, int rangeRows, long lines, long gradientEntries, long maxNumbers) {
        long limit = Math.max(1, Math.min(maxNumbers / members / lines, MAX_ROWS));
        int rows = (int) Sizes.parts(rangeRows, Sizes.parts(rangeRows, limit));
        long wanted = Math.min(ENTRIES_TO_FILL_A_CARD / members / gradientEntries, rows / MIN_SLICE_ROWS);
        int slices = Integer.highestOneBit((int) Math.max(1, wanted));
        return new ChunkShape(members, Sizes.roundUp(rows, 4 * slices), slices);
    }

    /** The numbers in a line. */
    long cells() {
        return (long) members * rows;
    }

    /** Lines from this address on, as a matrix for each member. */
    Operand byMember(long address) {
        return new Operand(address, cells(), rows);
    }

    /** Lines from this address on, as a matrix for each slice of each member. */
    Operand bySlice(long address) {
        return new Operand(address, cells(), rows / slices);
    }

    /** The shape of each slice's dot products of some lines with some others. */
    Multiplier.Shape dotProducts(int lines, int others) {
        return new Multiplier.Shape(members * slices, lines, others, rows / slices);
    }

    /** The kernels' struct Chunk, for the rows from this position of the ranges on. */
    Fields fields(DeviceTable table, Ranges ranges, long first) {
        return table.fields().add(ranges.ringRows(), ranges.address(), members, rows, first);
    }
}
