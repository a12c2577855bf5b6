package org.cascade4j.cuda.internal;

import java.util.Arrays;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.Forward;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.network.Topology;

/** Bulk prediction by the forward half of the network kernel. */
final class CudaForward implements Forward {
    private static final int BATCH_NUMBERS = 1 << 22;

    private final Session session;
    private final Network network;
    private final Tiles tiles;
    private final NetworkPass pass;

    CudaForward(Session session, Network network, int rows) {
        this.session = session;
        this.network = network;
        Topology topology = network.topology();
        int batch = Math.max(1, Math.min(rows, BATCH_NUMBERS / (topology.inputs() + topology.outputs())));
        tiles = new Tiles(session, batch, topology.inputs(), topology.outputs());
        pass = new NetworkPass(session, new Reducer(session, tiles), new Objective(network.output(), 0));
    }

    @Override
    public int width() {
        return (int) tiles.rows();
    }

    @Override
    public void sums(float[][] inputs, float[][] sums) {
        tiles.load(inputs);
        Arrays.stream(sums).forEach(sum -> Arrays.fill(sum, 0));
        for (int member = 0; member < network.members(); member++) {
            pass.run(network.topology(), network.member(member).weights(), null, Dropout.NONE, tiles.residual(), false);
            Packet own = session.receive(tiles.residual(), tiles.bytes(tiles.count(), sums.length));
            for (int output = 0; output < sums.length; output++) {
                for (int row = 0; row < sums[output].length; row++) {
                    sums[output][row] += (float) (own.get(Tiles.index(sums.length, output, row)) / network.members());
                }
            }
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
