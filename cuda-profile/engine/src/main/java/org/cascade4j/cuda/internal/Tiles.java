package org.cascade4j.cuda.internal;

import org.cascade4j.spi.engine.Rows;

/** The large arrays on the device, each [tiles, lines, STRIDE]. The cached units lie apart, so that inputs never move. */
final class Tiles {
    /** These three are tile.cuh's. */
    static final int ROWS = 128;

    static final int STRIDE = 132;
    static final int THREADS = 256;

    /** Room for this many more cached units is made at a time. */
    static final int GROWTH = 8;

    private static final int BATCH_NUMBERS = 1 << 19;

    private final Session session;
    private final int count;
    private final int inputLines;
    private final int outputs;
    private final Session.Array inputs;
    private final Session.Array targets;
    private final Session.Array residual;
    private Session.Array cache;
    private int cacheLines;

    Tiles(Session session, int rows, int inputCount, int outputs) {
        this.session = session;
        this.outputs = outputs;
        count = (rows - 1) / ROWS + 1;
        inputLines = 1 + inputCount;
        inputs = session.array();
        targets = session.array();
        residual = session.array();
        cache = session.array();
    }

    /** Where a row's number of a line is, in an array with so many lines to a tile. */
    static int index(int lines, int line, int row) {
        return (row / ROWS * lines + line) * STRIDE + row % ROWS;
    }

    long bytes(long tiles, long lines) {
        return tiles * lines * STRIDE * session.width();
    }

    void load(Rows rows) {
        inputs.reserve(bytes(count, inputLines));
        targets.reserve(bytes(count, outputs + 1L));
        double[] input = new double[rows.inputs()];
        double[] target = new double[outputs];
        int batch = Math.max(1, BATCH_NUMBERS / STRIDE / (inputLines + outputs));
        Packet own = new Packet(session.width());
        for (int first = 0; first < count; first += batch) {
            int tiles = Math.min(batch, count - first);
            Packet packet = session.packet();
            packet.extend(bytes(tiles, inputLines));
            own.clear().extend(bytes(tiles, outputs + 1L));
            for (int i = 0; i < tiles * ROWS; i++) {
                // The padding repeats the last row, with weight zero.
                long row = (long) first * ROWS + i;
                rows.read((int) Math.min(row, rows.size() - 1L), input, target);
                packet.set(0, index(inputLines, 0, i), 1);
                store(packet, index(inputLines, 1, i), input);
                store(own, index(outputs + 1, 0, i), target);
                own.set(0, index(outputs + 1, outputs, i), row < rows.size() ? rows.weight((int) row) : 0);
            }
            session.device().upload(packet.bytes(), inputs.address() + bytes(first, inputLines));
            session.device().upload(own.bytes(), targets.address() + bytes(first, outputs + 1L));
        }
    }

    private static void store(Packet packet, int first, double[] values) {
        for (int line = 0; line < values.length; line++) {
            packet.set(0, first + line * STRIDE, values[line]);
        }
    }

    /** Replaces the inputs by these, [inputs, rows], where the rows fill every tile. */
    void load(float[][] columns) {
        Packet packet = session.packet();
        packet.extend(bytes(count, inputLines));
        for (int line = 0; line < inputLines; line++) {
            for (int row = 0; row < count * ROWS; row++) {
                packet.set(0, index(inputLines, line, row), line == 0 ? 1 : columns[line - 1][row]);
            }
        }
        session.device().upload(packet.bytes(), inputs.reserve(bytes(count, inputLines)));
    }

    void reserveCache(int units) {
        if (units > cacheLines) {
            int lines = units + GROWTH - 1;
            Session.Array wider = session.array();
            wider.reserve(bytes(count, lines));
            if (cacheLines > 0) {
                session.forEach(
                        "widen",
                        (long) count * cacheLines * STRIDE,
                        cache.address(),
                        cacheLines,
                        wider.address(),
                        lines);
            }
            cache.free();
            cache = wider;
            cacheLines = lines;
        }
    }

    /** The address of the array with a line for each output. */
    long residual() {
        return residual.reserve(bytes(count, outputs));
    }

    int count() {
        return count;
    }

    /** The rows, padding included. */
    long rows() {
        return (long) count * ROWS;
    }

    /** The bias and the inputs. */
    int inputLines() {
        return inputLines;
    }

    /** The kernels' struct Data. */
    long[] fields() {
        return new long[] {
            count,
            inputs.address(),
            inputLines,
            cache.address(),
            cacheLines,
            targets.address(),
            outputs,
            residual.address()
        };
    }
}
