package org.cascade4j.cuda.internal;

import java.util.Arrays;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.Rows;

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

    /** Reading a row preprocesses it, which for a large table takes longer than training, so threads share it. */
    void load(Rows rows) {
        inputs.reserve(bytes(tiles, inputLines));
        targets.reserve(bytes(tiles, outputs + 1L));
        int perUpload = Math.max(1, NUMBERS_PER_UPLOAD / STRIDE / (inputLines + outputs));
        Packet inputPacket = new Packet(session.width());
        Packet targetPacket = new Packet(session.width());
        try (WorkerPool pool = new WorkerPool(Math.min(session.threads(), tiles))) {
            for (int next = 0; next < tiles; next += perUpload) {
                int first = next;
                int count = Math.min(perUpload, tiles - first);
                inputPacket.clear().extend(bytes(count, inputLines));
                targetPacket.clear().extend(bytes(count, outputs + 1L));
                pool.run(count, (thread, tile) -> readTile(rows, first, tile, inputPacket, targetPacket));
                session.device().upload(inputPacket.bytes(), inputs.address() + bytes(first, inputLines));
                session.device().upload(targetPacket.bytes(), targets.address() + bytes(first, outputs + 1L));
            }
        }
    }

    private void readTile(Rows rows, int firstTile, int tile, Packet inputPacket, Packet targetPacket) {
        double[] input = new double[rows.inputs()];
        double[] target = new double[outputs];
        for (int i = tile * ROWS; i < (tile + 1) * ROWS; i++) {
            // The padding repeats the last row, with weight zero.
            long row = (long) firstTile * ROWS + i;
            rows.read((int) Math.min(row, rows.size() - 1L), input, target);
            inputPacket.set(0, index(inputLines, 0, i), 1);
            store(inputPacket, index(inputLines, 1, i), input);
            store(targetPacket, index(outputs + 1, 0, i), target);
            targetPacket.set(0, index(outputs + 1, outputs, i), row < rows.size() ? rows.weight((int) row) : 0);
        }
    }

    private static void store(Packet packet, int first, double[] values) {
        for (int line = 0; line < values.length; line++) {
            packet.set(0, first + line * STRIDE, values[line]);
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
