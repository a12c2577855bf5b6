package org.cascade4j.internal.engine.cpu;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.common.Arena;

/**
 * A run of tiles, and its share of a pass's sums. Each tile is contiguous. Padding has zero weight, so it adds
 * nothing to any sum.
 */
final class RowPartition {
    /** Room for this many more units is made at a time. */
    private static final int GROWTH = 8;

    /** A partition has more tiles than this only where there are some 50,000 rows. */
    private static final int CACHED_TILES = 2;

    private final Arena arena;
    private final int tiles;
    private final int width;
    private final int outputs;
    private final ErrorAccumulator errorSums = new ErrorAccumulator();

    /** [tiles, capacity, width]. */
    private NativeBuffer units;

    private Matrix[] unitTiles;
    private Matrix[] residualTiles = {};
    private final Matrix[] targetTiles;
    private NativeBuffer sums;
    private int capacity;

    private final Matrix[] weightTiles;

    RowPartition(Arena arena, int tiles, int width, int inputs, int outputs) {
        this.arena = arena;
        this.tiles = tiles;
        this.width = width;
        this.outputs = outputs;
        capacity = 1 + inputs;
        units = new NativeBuffer(arena, (long) tiles * capacity * width);
        NativeBuffer targets = new NativeBuffer(arena, (long) tiles * (outputs + 1) * width);
        sums = new NativeBuffer(arena, 0);
        unitTiles = tilesOf(units, tiles, capacity, width);
        targetTiles = tilesOf(targets, tiles, outputs + 1, width);
        weightTiles =
                Arrays.stream(targetTiles).map(tile -> tile.from(outputs, 0)).toArray(Matrix[]::new);
    }

    private static Matrix[] tilesOf(NativeBuffer block, int tiles, int rows, int width) {
        return IntStream.range(0, tiles)
                .mapToObj(tile -> block.matrix(tile * rows * width, width))
                .toArray(Matrix[]::new);
    }

    void load(Rows rows, int firstRow) {
        double[] input = new double[rows.inputs()];
        double[] target = new double[outputs];
        for (int i = 0; i < Math.min(tiles * width, rows.size() - firstRow); i++) {
            rows.read(firstRow + i, input, target);
            store(units(i / width), 0, i % width, 1);
            store(units(i / width), 1, i % width, input);
            store(targets(i / width), 0, i % width, target);
            store(targets(i / width), outputs, i % width, rows.weight(firstRow + i));
        }
    }

    private static void store(Matrix tile, int firstRow, int example, double... values) {
        for (int i = 0; i < values.length; i++) {
            tile.block().set(tile.index(firstRow + i, example), values[i]);
        }
    }

    /** Makes room for {@code count} units. partitions grow one at a time, so the data is never held twice. */
    void reserveUnits(int count) {
        if (count > capacity) {
            int grown = count + GROWTH - 1;
            NativeBuffer larger = new NativeBuffer(arena, (long) tiles * grown * width);
            for (int tile = 0; tile < tiles; tile++) {
                units.copyTo(tile * capacity * width, larger, tile * grown * width, capacity * width);
            }
            units.free();
            units = larger;
            capacity = grown;
            unitTiles = tilesOf(units, tiles, capacity, width);
        }
    }

    void reserveResidual() {
        if (residualTiles.length == 0) {
            residualTiles = tilesOf(new NativeBuffer(arena, (long) tiles * outputs * width), tiles, outputs, width);
        }
    }

    void reserveSums(long count) {
        sums = sums.atLeast(count);
    }

    int tiles() {
        return tiles;
    }

    /** The bias, the inputs and the installed units of a tile, [U, width]. */
    Matrix units(int tile) {
        return unitTiles[tile];
    }

    /** Brings a tile into the cache ahead of BLAS, whose strides would wait on memory. Small data is there already. */
    void prefetch(int tile, int unitCount) {
        if (tiles > CACHED_TILES) {
            units.prefetch(unitTiles[tile].offset(), unitCount * width);
        }
    }

    /** The targets and then the weights of a tile, [outputs + 1, width]. */
    Matrix targets(int tile) {
        return targetTiles[tile];
    }

    /** [1, width]. */
    Matrix weights(int tile) {
        return weightTiles[tile];
    }

    /** [outputs, width], once reserved. */
    Matrix residual(int tile) {
        return residualTiles[tile];
    }

    NativeBuffer sums() {
        return sums;
    }

    ErrorAccumulator errorSums() {
        return errorSums;
    }
}
