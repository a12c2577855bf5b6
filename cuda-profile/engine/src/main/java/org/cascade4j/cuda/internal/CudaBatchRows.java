package org.cascade4j.cuda.internal;

import java.util.List;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;

/** One copy of the rows on a GPU, for all members and stages. */
final class CudaBatchRows implements BatchRows {
    private final Session session;
    private final DeviceTable table;
    private final int size;
    private final Objective objective;
    private final StageCache stages;

    /** Copies the rows into arrays of the session, which {@link #close} closes. */
    CudaBatchRows(Session session, Rows rows, Objective objective) {
        this.session = session;
        this.objective = objective;
        size = rows.size();
        table = new DeviceTable(session, size, rows.inputs(), rows.targets());
        table.load(rows);
        stages = new StageCache(
                plan -> session.sibling().handTo(own -> new CudaStage(own, table, size, objective, plan)));
    }

    @Override
    public BatchPass newPass(int threads) {
        Session own = session.sibling();
        return new CudaBatchPass(own, table, new FusedLauncher(own, table), size, objective);
    }

    @Override
    public Stage startStage(StagePlan plan, List<double[]> weights, int threads) {
        return stages.start(plan, weights);
    }

    @Override
    public void close() {
        stages.close();
        session.close();
    }
}
