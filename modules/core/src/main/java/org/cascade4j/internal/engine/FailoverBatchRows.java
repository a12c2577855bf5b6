package org.cascade4j.internal.engine;

import java.util.List;
import java.util.function.Function;
import org.cascade4j.Engine;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.jspecify.annotations.Nullable;

/** Rows that move to the CPU, with the pass or the stage in progress, if the GPU's memory runs out. */
final class FailoverBatchRows implements BatchRows {
    private final EngineSession session;
    private final Failover<BatchRows> rows;
    private Engine holder;

    FailoverBatchRows(EngineSession session, Function<Engine, BatchRows> opener) {
        this.session = session;
        rows = new Failover<>(session, opener, BatchRows::close);
        holder = session.engine();
    }

    private BatchRows on(Engine engine) {
        if (engine != holder) {
            rows.close();
            holder = engine;
        }
        return rows.call(opened -> opened);
    }

    @Override
    public BatchPass newPass(int threads) {
        return new FailoverPass(new Failover<>(session, engine -> on(engine).newPass(threads), BatchPass::close));
    }

    @Override
    public Stage startStage(StagePlan plan, List<double[]> weights, int threads) {
        List<double[]> copies = weights.stream().map(double[]::clone).toList();
        return new FailoverStage(
                new Failover<>(session, engine -> on(engine).startStage(plan, copies, threads), Stage::close));
    }

    @Override
    public void close() {
        rows.close();
    }

    private record FailoverPass(Failover<BatchPass> target) implements BatchPass {
        @Override
        public ErrorSums run(
                Topology topology, double[] weights, double @Nullable [] gradient, RowRange rows, Dropout dropout) {
            return target.call(pass -> pass.run(topology, weights, gradient, rows, dropout));
        }

        @Override
        public void orthogonalise(double[] matrix, int rows) {
            target.call(pass -> {
                pass.orthogonalise(matrix, rows);
                return matrix;
            });
        }

        @Override
        public void close() {
            target.close();
        }
    }

    private record FailoverStage(Failover<Stage> target) implements Stage {
        @Override
        public void advance(int steps) {
            target.apply(stage -> stage.advance(steps));
        }

        @Override
        public List<Check> check() {
            return target.change(Stage::check);
        }

        @Override
        public List<double[]> keptWeights() {
            return target.call(Stage::keptWeights);
        }

        @Override
        public void close() {
            target.close();
        }
    }
}
