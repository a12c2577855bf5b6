package org.cascade4j.cuda.internal;

import java.nio.DoubleBuffer;
import org.cascade4j.spi.engine.ErrorSums;

/** Runs a kernel whose blocks work through tiles, gives each block its workspace, and adds up the blocks' sums. */
final class Reducer {
    /** Fewer blocks are used where their scratch and partial sums would need more than this. */
    static final long MAX_BYTES = 1L << 28;

    private static final int TALLY_FIELDS = 4;

    /** What the network kernel found, and the sum of its weighted squared deltas. */
    record Tally(ErrorSums errors, double squaredDeltas) {}

    private final Session session;
    private final Tiles tiles;
    private final Session.Array scratch;
    private final Session.Array partials;
    private final Session.Array results;
    private DoubleBuffer received = DoubleBuffer.allocate(0);
    private int blocks;

    Reducer(Session session, Tiles tiles) {
        this.session = session;
        this.tiles = tiles;
        scratch = session.array();
        partials = session.array();
        results = session.array();
    }

    /**
     * Runs the kernel, and waits for its results, which last until the session's packet is next used.
     *
     * @param lines of a block's workspace
     * @param fields those that follow the kernel's Data and Room
     */
    void run(String name, long lines, long sums, long... fields) {
        Device.Kernel kernel = session.kernel(name);
        long workspace = tiles.bytes(1, lines);
        int shared = workspace <= kernel.sharedBytes() ? (int) workspace : 0;
        long affordable = Math.max(1, MAX_BYTES / (workspace + sums * session.width()));
        blocks = (int)
                Math.min(Math.min(tiles.count(), affordable), session.device().residentBlocks(kernel, shared));
        long resultBytes = (sums + (long) blocks * TALLY_FIELDS) * Double.BYTES;
        long tallies = results.reserve(resultBytes);
        long[] room = {
            shared > 0 ? 0 : scratch.reserve(blocks * workspace),
            lines,
            partials.reserve(blocks * sums * session.width()),
            sums,
            tallies
        };
        session.device().launch(kernel, blocks, shared, Codes.join(Codes.join(tiles.fields(), room), fields));
        if (sums > 0) {
            session.forEach(
                    "addUp",
                    sums,
                    partials.address(),
                    sums,
                    blocks,
                    tallies + (long) blocks * TALLY_FIELDS * Double.BYTES);
        }
        received = session.receive(tallies, resultBytes).bytes().asDoubleBuffer();
    }

    /** Copies some of the last run's sums. */
    void sums(int first, double[] into, int at, int count) {
        received.get(blocks * TALLY_FIELDS + first, into, at, count);
    }

    Tally errorSums() {
        double[] total = new double[TALLY_FIELDS];
        for (int at = 0; at < blocks * TALLY_FIELDS; at++) {
            int field = at % TALLY_FIELDS;
            total[field] = field == 3 ? Math.max(total[field], received.get(at)) : total[field] + received.get(at);
        }
        return new Tally(new ErrorSums(total[0], total[1], total[3]), total[2]);
    }
}
