package org.cascade4j.cuda.internal;

import java.util.Collections;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.Forward;

/** Bulk prediction by the forward half of a {@link BatchedNetwork}, one chunk at a time. */
final class CudaForward implements Forward {
    private static final int MAX_NUMBERS = 1 << 22;

    private final Session session;
    private final DeviceTable table;
    private final BatchedNetwork network;
    private final ChunkShape shape;
    private final long weights;
    private final Ranges ranges;

    CudaForward(Session session, Network ensemble, int rows) {
        this.session = session;
        Topology topology = ensemble.topology();
        WeightLayout layout = new WeightLayout(topology);
        int members = ensemble.members();
        int width = Math.max(1, Math.min(rows, MAX_NUMBERS / (topology.inputs() + topology.outputs())));
        table = new DeviceTable(session, width, topology.inputs(), topology.outputs());
        network = new BatchedNetwork(session, table, layout, members, width, false);
        shape = network.shape();
        weights = session.zeros(members * layout.size());
        for (int member = 0; member < members; member++) {
            layout.upload(session, ensemble.member(member).weights(), session.at(weights, member * layout.size()));
        }
        Ranges.write(session.packet(), Collections.nCopies(members, new RowRange(0, width)), width);
        ranges = new Ranges(session.store(), width, width);
    }

    @Override
    public int width() {
        return ranges.longest();
    }

    @Override
    public void sums(float[][] inputs, float[][] sums) {
        table.load(inputs);
        for (int first = 0; first < width(); first += shape.rows()) {
            network.forward(weights, shape.fields(table, ranges, first), BatchedNetwork.Masks.NONE);
            Packet chunk = session.receive(network.outputSums(), sums.length * shape.cells() * session.width());
            for (int output = 0; output < sums.length; output++) {
                for (int row = 0; row < Math.min(shape.rows(), width() - first); row++) {
                    double total = 0;
                    for (int member = 0; member < shape.members(); member++) {
                        total += chunk.get((output * shape.members() + member) * shape.rows() + row);
                    }
                    sums[output][first + row] = (float) (total / shape.members());
                }
            }
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
