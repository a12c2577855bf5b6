package org.cascade4j.cuda.internal;

import static org.cascade4j.cuda.internal.DeviceTable.STRIDE;

import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.Rows;

/** Inputs that go to the device as they are, after a line for the bias. */
final class CopiedTiles implements TileSource {
    private final Session session;
    private final Rows source;
    private final int lines;
    private final Packet packet;

    CopiedTiles(Session session, Rows source) {
        this.session = session;
        this.source = source;
        lines = 1 + source.inputs();
        packet = new Packet(session.width());
    }

    @Override
    public Rows rows() {
        return source;
    }

    @Override
    public void start(int tiles) {
        packet.clear().extend((long) tiles * lines * STRIDE * session.width());
    }

    @Override
    public Chunk put(int tile, Chunk chunk) {
        for (int row = 0; row < chunk.size(); row++) {
            packet.set(0, tile * lines * STRIDE + row, 1);
        }
        for (int line = 1; line < lines; line++) {
            packet.set((tile * lines + line) * STRIDE, chunk.inputColumns()[line - 1]);
        }
        return chunk;
    }

    @Override
    public void upload(long address) {
        session.device().upload(packet.bytes(), address);
    }

    @Override
    public void close() {}
}
