package org.cascade4j.internal.engine.shard;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.cascade4j.Engine;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.common.HostStage;
import org.cascade4j.internal.engine.common.NewtonSchulz;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/**
 * Rows over shards, in the order of a {@link ShardLayout}. A pass is the exact sum of the shards' passes. So is
 * a stage whose steps are large enough to be worth a round trip each; any other is an {@link AveragedStage}.
 */
public final class ShardedBatchRows implements BatchRows {
    /** The rows of a shard's turn in the layout. With dropout, each turn is a pass of its own. */
    public static final int RUN_ROWS = 1024;

    /** From this many rows of each shard, a step's arithmetic takes about as long as its round trip. */
    private static final int LARGE_STEP_ROWS = 8192;

    /** The same on a GPU, estimated as 128 cores. */
    private static final int LARGE_STEP_ROWS_ON_GPU = 1 << 20;

    private final Shards<Shard> shards;
    private final ShardLayout layout;
    private final int largeStepRows;

    /** One shard's rows on its engine. */
    public static final class Shard implements Shards.Resource {
        private final @Nullable BatchRows rows;
        private final Engine engine;
        private final int threads;
        private @Nullable BatchPass pass;

        /** The rows are null if there are none. */
        public Shard(@Nullable BatchRows rows, Engine engine, int threads) {
            this.rows = rows;
            this.engine = engine;
            this.threads = threads;
        }

        public Engine engine() {
            return engine;
        }

        private BatchPass pass() {
            if (pass == null) {
                pass = requireNonNull(rows).newPass(threads);
            }
            return pass;
        }

        Stage startStage(StagePlan plan, List<double[]> weights) {
            return requireNonNull(rows).startStage(plan, weights, threads);
        }

        @Override
        public void close() {
            if (pass != null) {
                pass.close();
            }
            if (rows != null) {
                rows.close();
            }
        }
    }

    /** Closing this closes the shards. */
    public ShardedBatchRows(Shards<Shard> shards, ShardLayout layout, int largeStepRows) {
        this.shards = shards;
        this.layout = layout;
        this.largeStepRows = largeStepRows;
    }

    /** The rows of a batch on each shard from which every step on this engine is exact. */
    public static int largeStepRows(Engine engine) {
        return engine == Engine.CUDA ? LARGE_STEP_ROWS_ON_GPU : LARGE_STEP_ROWS;
    }

    @Override
    public BatchPass newPass(int threads) {
        return new Pass();
    }

    @Override
    public Stage startStage(StagePlan plan, List<double[]> weights, int threads) {
        return plan.batchRows() / layout.shards() >= largeStepRows || plan.stepsPerEpoch(0) == 1
                ? new HostStage(this::newPass, plan, weights, 1)
                : new AveragedStage(shards, layout, newPass(1), plan, weights);
    }

    @Override
    public void close() {
        shards.close();
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record PassTask(
            ShardLayout layout,
            Topology topology,
            double[] weights,
            int gradientLength,
            RowRange range,
            Dropout dropout)
            implements Shards.Task<Shard, PassSums> {
        @Override
        public PassSums run(int index, Shard shard) {
            List<ShardLayout.Run> runs = dropout.rate() == 0
                    ? List.of(new ShardLayout.Run(layout.local(index, range), 0))
                    : layout.runs(index, range);
            return runs.stream()
                    .filter(run -> run.rows().count() > 0)
                    .map(run -> PassSums.of(
                            gradientLength,
                            into -> shard.pass()
                                    .run(topology, weights, into, run.rows(), dropout.from(run.position()))))
                    .reduce(PassSums.NONE, PassSums::plus);
        }
    }

    private final class Pass implements BatchPass {
        @Override
        public ErrorSums run(
                Topology topology, double[] weights, double @Nullable [] gradient, RowRange rows, Dropout dropout) {
            PassTask task =
                    new PassTask(layout, topology, weights, gradient == null ? 0 : gradient.length, rows, dropout);
            synchronized (shards) {
                return shards.reduce(task, PassSums::plus).writeTo(gradient);
            }
        }

        @Override
        public void orthogonalise(double[] matrix, int rows) {
            NewtonSchulz.orthogonalise(matrix, rows);
        }

        @Override
        public void close() {}
    }
}
