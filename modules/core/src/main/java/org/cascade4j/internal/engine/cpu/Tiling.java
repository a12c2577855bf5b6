package org.cascade4j.internal.engine.cpu;

/**
 * How rows are split: into tiles that fit the cache, and runs of tiles, called partitions, that threads take whole. It
 * depends on the data's shape alone, so sums are taken in the same order at any thread count.
 *
 * @param width examples in a tile; the last tile is padded with examples of weight zero
 */
record Tiling(int width, int tiles, int partitions) {
    /** Every tile's width is a multiple of this. */
    static final int VECTOR = 16;

    private static final int PARTITION_ROWS = 400;
    private static final int MAX_PARTITIONS = 64;

    static Tiling of(int rows, int inputs) {
        int widest = inputs > 48 ? 384 : 512;
        int width = wholeVectors(divideUp(rows, divideUp(rows, widest)));
        int tiles = divideUp(rows, width);
        return new Tiling(width, tiles, Math.max(1, Math.min(Math.min(tiles, rows / PARTITION_ROWS), MAX_PARTITIONS)));
    }

    /** The least width that holds so many examples. */
    static int wholeVectors(int examples) {
        return divideUp(examples, VECTOR) * VECTOR;
    }

    int firstTile(int partition) {
        return (int) ((long) tiles * partition / partitions);
    }

    private static int divideUp(int dividend, int divisor) {
        return (dividend - 1) / divisor + 1;
    }
}
