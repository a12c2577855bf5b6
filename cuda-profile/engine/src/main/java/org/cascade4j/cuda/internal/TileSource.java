package org.cascade4j.cuda.internal;

import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.ScaledRows;

/** Brings the inputs of some rows to a {@link DeviceTable}, a run of tiles at a time. */
interface TileSource extends AutoCloseable {
    static TileSource of(Session session, Rows rows) {
        return rows instanceof ScaledRows scaled
                ? session.sibling().handTo(own -> new EncodedTiles(own, scaled))
                : new CopiedTiles(session, rows);
    }

    /** The rows that its chunks are taken from. */
    Rows rows();

    /** Starts a run of so many tiles. */
    void start(int tiles);

    /** Takes the rows of one tile of the run, and returns a chunk with their targets and weights. Threads may share the tiles. */
    Chunk put(int tile, Chunk rows);

    /** Puts the run's inputs at this address. */
    void upload(long address);

    @Override
    void close();
}
