package org.cascade4j.cuda.internal;

import java.util.Arrays;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.StretchReader;

/** The rows on the device, laid out as table.cuh says. The cached units lie apart, so that inputs never move. */
final class DeviceTable {
    /** These two are table.cuh's. */
    static final int ROWS = 128;

    static final int STRIDE = 132;

    /** Room for this many more cached units is made at a time. */
    private static final int GROWTH = 8;

    private static final int NUMBERS_PER_UPLOAD = 1 << 22;

    private final Session session;
    private final int tiles;
    private final int inputLines;
    private final int outputs;
    private final Session.Array inputs;
    private final Session.Array targets;
    private final Session.Array residual;
    private Session.Array cache;
    private int cacheLines;

    DeviceTable(Session session, int rows, int columns, int outputs) {
        this.session = session;
        this.outputs = outputs;
        tiles = (int) Sizes.parts(rows, ROWS);
        inputLines = 1 + columns;
        inputs = session.array();
        targets = session.array();
        residual = session.array();
        cache = session.array();
    }

    /** The most numbers that a table holds, counting the old cache that is still there while it widens. */
    static long numbers(long rows, int columns, int outputs, int cached) {
        long lines = 2L + columns + outputs + (cached == 0 ? 0 : outputs + 2L * (cached + GROWTH));
        return (Sizes.parts(rows, ROWS) + 1) * STRIDE * lines;
    }

    /** Where a row's number of a line is, in an array with so many lines to a tile. */
    private static int index(int lines, int line, int row) {
        return (row / ROWS * lines + line) * STRIDE + row % ROWS;
    }

    long bytes(long tileCount, long lines) {
        return tileCount * lines * STRIDE * session.width();
    }

    /** Reading a row makes its features, which for a large table takes longer than training, so threads share it. */
    void load(Rows rows) {
        inputs.reserve(bytes(tiles, inputLines));
        targets.reserve(bytes(tiles, outputs + 1L));
        Packet targetPacket = new Packet(session.width());
        try (TileSource source = TileSource.of(session, rows);
                WorkerPool pool = new WorkerPool(Math.min(session.threads(), tiles))) {
            StretchReader.forEach(
                    source.rows(), ROWS, (first, stretch) -> upload(source, stretch, first / ROWS, targetPacket, pool));
        }
    }

    private void upload(TileSource source, Rows stretch, int firstTile, Packet targetPacket, WorkerPool pool) {
        int perUpload = Math.max(1, NUMBERS_PER_UPLOAD / STRIDE / (inputLines + outputs));
        int ownTiles = (int) Sizes.parts(stretch.size(), ROWS);
        for (int next = 0; next < ownTiles; next += perUpload) {
            int first = next;
            int count = Math.min(perUpload, ownTiles - first);
            source.start(count);
            targetPacket.clear().extend(bytes(count, outputs + 1L));
            pool.run(count, (thread, tile) -> readTile(source, stretch, first, tile, targetPacket));
            session.device().upload(targetPacket.bytes(), targets.address() + bytes(firstTile + first, outputs + 1L));
            source.upload(inputs.address() + bytes(firstTile + first, inputLines));
        }
    }

    /** The padding repeats the last row, with weight zero. */
    private void readTile(TileSource source, Rows stretch, int firstTile, int tile, Packet targetPacket) {
        int firstRow = (firstTile + tile) * ROWS;
        int filled = Math.min(ROWS, stretch.size() - firstRow);
        int[] rows = new int[ROWS];
        Arrays.setAll(rows, i -> firstRow + Math.min(i, filled - 1));
        Chunk chunk = source.put(tile, stretch.chunk(rows));
        Arrays.fill(chunk.weights(), filled, ROWS, 0);
        for (int line = 0; line <= outputs; line++) {
            targetPacket.set(
                    index(outputs + 1, line, tile * ROWS),
                    line < outputs ? chunk.targetColumns()[line] : chunk.weights());
        }
    }

    /** Replaces the inputs by these, [columns, rows]. */
    void load(float[][] columns) {
        float[] bias = new float[columns[0].length];
        Arrays.fill(bias, 1);
        Packet packet = session.packet();
        packet.extend(bytes(tiles, inputLines));
        for (int line = 0; line < inputLines; line++) {
            float[] column = line == 0 ? bias : columns[line - 1];
            for (int row = 0; row < column.length; row++) {
                packet.set(0, index(inputLines, line, row), column[row]);
            }
        }
        session.device().upload(packet.bytes(), inputs.reserve(bytes(tiles, inputLines)));
    }

    void reserveCache(int units) {
        if (units > cacheLines) {
            int lines = units + GROWTH - 1;
            Session.Array wider = session.array();
            wider.reserve(bytes(tiles, lines));
            if (cacheLines > 0) {
                session.forEach(
                        Kernel.WIDEN,
                        (long) tiles * cacheLines * STRIDE,
                        new Fields().add(cache.address(), cacheLines, wider.address(), lines));
            }
            cache.free();
            cache = wider;
            cacheLines = lines;
        }
    }

    void reserveResidual() {
        residual.reserve(bytes(tiles, outputs));
    }

    int tiles() {
        return tiles;
    }

    /** The rows, with those that fill up the last tile. */
    int paddedRows() {
        return tiles * ROWS;
    }

    /** The bias and the columns. */
    int inputLines() {
        return inputLines;
    }

    int outputs() {
        return outputs;
    }

    /** The kernels' struct Table. */
    Fields fields() {
        return new Fields()
                .add(tiles, inputs.address(), inputLines, cache.address(), cacheLines)
                .add(targets.address(), outputs, residual.address());
    }
}
