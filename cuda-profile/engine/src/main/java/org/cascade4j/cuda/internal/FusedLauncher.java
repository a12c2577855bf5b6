package org.cascade4j.cuda.internal;

import java.nio.DoubleBuffer;

/** Runs a kernel whose blocks work through tiles in shared memory, and adds up the blocks' sums. */
final class FusedLauncher {
    /** Fewer blocks are used where their partial sums would need more than this. */
    static final long MAX_BYTES = 1L << 26;

    private final Session session;
    private final DeviceTable table;
    private final Session.Array partials;
    private final Session.Array results;
    private int blocks;

    FusedLauncher(Session session, DeviceTable table) {
        this.session = session;
        this.table = table;
        partials = session.array();
        results = session.array();
    }

    /** Whether the card has shared memory for a tile of so many lines. */
    boolean fits(long lines) {
        return table.bytes(1, lines) <= session.device().card().sharedBytes();
    }

    /**
     * Runs the kernel, and waits for its results, which last until the session's packet is next used.
     *
     * @param fields those that follow the kernel's Table and BlockSums
     * @return the sums, and after them the {@link #blocks} tallies if the kernel writes any
     */
    DoubleBuffer run(Kernel kernel, long lines, long sums, Fields fields) {
        int shared = Math.max((int) table.bytes(1, lines), Tally.SHARED_BYTES);
        long affordable = Math.max(1, MAX_BYTES / Math.max(1, sums * session.width()));
        blocks = (int) Math.min(Math.min(table.tiles(), affordable), residentBlocks(kernel, shared));
        long resultBytes = sums * Double.BYTES + (long) blocks * Tally.BYTES;
        long totals = results.reserve(resultBytes);
        partials.reserve(blocks * sums * session.width());
        session.launch(
                kernel,
                blocks,
                shared,
                table.fields()
                        .add(partials.address(), sums, totals + sums * Double.BYTES)
                        .add(fields));
        if (sums > 0) {
            session.forEach(Kernel.ADD_UP, sums, new Fields().add(partials.address(), sums, blocks, totals));
        }
        return session.receive(totals, resultBytes).bytes().asDoubleBuffer();
    }

    /** Of the last run. */
    int blocks() {
        return blocks;
    }

    /** How many blocks of the kernel the whole GPU runs at a time. */
    private int residentBlocks(Kernel kernel, int shared) {
        long function = session.function(kernel);
        int[] each = new int[1];
        session.device()
                .call(
                        cuda -> cuda.cuOccupancyMaxActiveBlocksPerMultiprocessor(
                                each, function, Device.THREADS, shared),
                        "sizing a launch");
        return session.device().card().processors() * Math.max(1, each[0]);
    }
}
