package org.cascade4j.cuda.internal;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.Activation;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.DeltaMoments;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;
import org.jspecify.annotations.Nullable;

/**
 * Cascade-Correlation's passes on a GPU. The rows go there once; after that only weights and sums cross. A pass is one
 * fused kernel where a tile of its rows fits in shared memory, and matrix products otherwise.
 */
final class CudaPasses implements Passes {
    private final Session session;
    private final DeviceTable table;
    private final CudaBatchPass network;
    private final FusedCandidates fusedCandidates;

    private final BatchedCandidates batchedCandidates;
    private final double totalWeight;
    private int units;

    /** Copies the rows into arrays of the session, which {@link #close} closes. */
    CudaPasses(Session session, Rows rows, Objective objective) {
        this.session = session;
        totalWeight = rows.totalWeight();
        table = new DeviceTable(session, rows.size(), rows.inputs(), rows.targets());
        FusedLauncher launcher = new FusedLauncher(session, table);
        network = new CudaBatchPass(session, table, launcher, table.paddedRows(), objective);
        fusedCandidates = new FusedCandidates(session, launcher, table.outputs());

        batchedCandidates = new BatchedCandidates(session, table);
        units = table.inputLines();
        table.load(rows);
    }

    /** The outputs are a network with no hidden unit, which takes the cached units as inputs. */
    private Tally runOutputs(double[] weights, double @Nullable [] gradient, Residual residual) {
        Topology overCache = new Topology(units - 1, List.of(), table.outputs());
        return network.run(overCache, weights, gradient, new RowRange(0, table.paddedRows()), Dropout.NONE, residual);
    }

    @Override
    public ErrorSums outputs(double[] weights, double @Nullable [] gradient) {
        return runOutputs(weights, gradient, Residual.UNCHANGED).errors();
    }

    @Override
    public DeltaMoments keepDeltas(double[] weights, boolean raw) {
        double[] gradient = new double[weights.length];
        table.reserveResidual();
        double q = runOutputs(weights, gradient, raw ? Residual.RAW_DELTAS : Residual.DELTAS)
                .squaredDeltas();
        // The gradient of an output's bias is the sum of its deltas.
        double[] means = new double[table.outputs()];
        Arrays.setAll(means, output -> gradient[output * units] / totalWeight);
        return new DeltaMoments(means, q, totalWeight);
    }

    @Override
    public void centreResidual(DeltaMoments moments) {
        session.packet().numbers(moments.means());
        session.forEach(
                Kernel.CENTRE,
                table.paddedRows(),
                table.fields().add(session.send()).addDoubles(moments.scale()));
    }

    @Override
    public void candidates(Candidates pool) {
        if (fusedCandidates.fits(pool, units)) {
            fusedCandidates.run(pool, units);
        } else {
            batchedCandidates.run(pool, units);
        }
    }

    @Override
    public void install(double[] weights, Activation activation) {
        int cached = units - table.inputLines();
        table.reserveCache(cached + 1);
        session.packet().numbers(weights);
        session.forEach(
                Kernel.INSTALL,
                table.paddedRows(),
                table.fields().add(session.send(), weights.length, Codes.of(activation), cached));
        units++;
    }

    @Override
    public void close() {
        network.close();
    }
}
