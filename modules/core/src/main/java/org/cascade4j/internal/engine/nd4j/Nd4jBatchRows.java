package org.cascade4j.internal.engine.nd4j;

import java.util.List;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.engine.common.HostStage;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.nd4j.linalg.api.memory.MemoryWorkspace;

/** The rows of whole-network passes, as ND4J arrays. */
public final class Nd4jBatchRows implements BatchRows {
    private final Arena arena;
    private final Objective objective;
    private final Precision precision;
    private final List<RowBlock> blocks;

    /** Copies the rows into arrays of the arena, which {@link #close} closes. */
    @SuppressWarnings("try") // A workspace scope acts by being open.
    public Nd4jBatchRows(Rows rows, Objective objective, Precision precision, Arena arena) {
        this.arena = arena;
        this.objective = objective;
        this.precision = precision;
        try (MemoryWorkspace outside = Ops.outsideWorkspaces()) {
            blocks = RowBlock.load(rows, arena);
        }
    }

    @Override
    public BatchPass newPass(int threads) {
        return new Nd4jBatchPass(blocks, objective, new Arena(precision));
    }

    /** The members take turns, since ND4J's ops have threads of their own. */
    @Override
    public Stage startStage(StagePlan plan, List<double[]> weights, int threads) {
        return new HostStage(this::newPass, plan, weights, 1);
    }

    @Override
    public void close() {
        arena.close();
    }
}
