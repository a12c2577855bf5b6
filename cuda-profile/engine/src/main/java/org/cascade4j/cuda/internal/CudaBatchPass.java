package org.cascade4j.cuda.internal;

import java.util.List;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.jspecify.annotations.Nullable;

/**
 * The whole-network pass for weights that are on the host. All the rows, without dropout or embeddings, take one fused kernel
 * if a tile of them fits in shared memory. Any other pass is a {@link BatchedNetwork} of one member.
 */
final class CudaBatchPass implements BatchPass {
    /** The arrays for one shape of pass. */
    private record Workspace(
            Session session, WeightLayout layout, int rows, boolean training, BatchedNetwork network) {}

    private final Session session;
    private final DeviceTable table;
    private final int ringRows;
    private final Objective objective;
    private final FusedNetwork fused;
    private final DropoutMasks masks;
    private final Session.Array deviceWeights;
    private @Nullable Workspace workspace;

    /** {@link #close} closes the session, which is the launcher's too. */
    CudaBatchPass(Session session, DeviceTable table, FusedLauncher launcher, int ringRows, Objective objective) {
        this.session = session;
        this.table = table;
        this.ringRows = ringRows;
        this.objective = objective;
        fused = new FusedNetwork(session, launcher, objective);
        masks = new DropoutMasks(session);
        deviceWeights = session.array();
    }

    @Override
    public ErrorSums run(
            Topology topology, double[] weights, double @Nullable [] gradient, RowRange rows, Dropout dropout) {
        return run(topology, weights, gradient, rows, dropout, Residual.UNCHANGED)
                .errors();
    }

    Tally run(
            Topology topology,
            double[] weights,
            double @Nullable [] gradient,
            RowRange rows,
            Dropout dropout,
            Residual residual) {
        if (rows.count() == ringRows
                && dropout.rate() == 0
                && topology.embeddings().isEmpty()
                && fused.fits(topology)) {
            return fused.run(topology, weights, gradient, residual);
        }
        Workspace fitting = workspace(topology, rows.count(), gradient != null);
        WeightLayout layout = fitting.layout();
        layout.upload(session, weights, deviceWeights.reserve(layout.size() * session.width()));
        Fields factors = masks.at(dropout.rate());
        Packet packet = session.packet();
        Ranges.write(packet, List.of(rows), ringRows);
        long offsets = packet.shorts(
                dropout.offsets().stream().mapToInt(offset -> offset).toArray());
        long base = session.send();
        fitting.network()
                .run(
                        deviceWeights.address(),
                        new Ranges(base, ringRows, rows.count()),
                        new BatchedNetwork.Masks(factors, base + offsets),
                        objective,
                        residual);
        if (gradient != null) {
            layout.download(session, fitting.network().gradient(), gradient);
        }
        return fitting.network().takeTallies().get(0);
    }

    private Workspace workspace(Topology topology, int rows, boolean training) {
        if (workspace == null
                || workspace.rows() != rows
                || workspace.training() != training
                || !workspace.layout().topology().equals(topology)) {
            freeWorkspace();
            WeightLayout layout = new WeightLayout(topology);
            workspace = session.sibling()
                    .handTo(own -> new Workspace(
                            own, layout, rows, training, new BatchedNetwork(own, table, layout, 1, rows, training)));
        }
        return workspace;
    }

    private void freeWorkspace() {
        if (workspace != null) {
            workspace.session().close();
            workspace = null;
        }
    }

    @Override
    public void orthogonalise(double[] matrix, int rows) {
        DeviceOrthogonaliser.orthogonalise(session, matrix, rows);
    }

    @Override
    public void close() {
        freeWorkspace();
        session.close();
    }
}
