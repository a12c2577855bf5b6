package org.cascade4j.internal.engine.cpu;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.cascade4j.Activation;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.UnitRange;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.DeltaMoments;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;
import org.jspecify.annotations.Nullable;

/** Hands each pass's weights to the workers, and adds up the partitions' sums in float64, in the partitions' order. */
public final class CpuPasses implements Passes {
    private final Arena arena;
    private final int outputs;
    private final int width;
    private final double totalWeight;
    private final RowPartition[] partitions;
    private final Worker[] workers;
    private final WorkerPool workerPool;
    private NativeBuffer weightBlock;
    private int units;

    /** Copies the rows into arrays of the arena, which {@link #close} closes. */
    public CpuPasses(Rows rows, Objective objective, int threads, Arena arena) {
        this.arena = arena;
        Tiling tiling = Tiling.of(rows.size(), rows.inputs());
        outputs = rows.targets();
        width = tiling.width();
        totalWeight = rows.totalWeight();
        units = 1 + rows.inputs();
        weightBlock = new NativeBuffer(arena, 0);
        partitions = new RowPartition[tiling.partitions()];
        for (int partition = 0; partition < partitions.length; partition++) {
            int tiles = tiling.firstTile(partition + 1) - tiling.firstTile(partition);
            partitions[partition] = new RowPartition(arena, tiles, width, rows.inputs(), outputs);
        }
        workers = new Worker[Math.min(threads, partitions.length)];
        Arrays.setAll(workers, thread -> new Worker(arena, objective, rows.targets(), tiling.width()));
        workerPool = new WorkerPool(workers.length);
        try {
            workerPool.run(
                    partitions.length,
                    (thread, partition) -> partitions[partition].load(rows, tiling.firstTile(partition) * width));
        } catch (RuntimeException | Error failure) {
            workerPool.close();
            throw failure;
        }
    }

    @Override
    public ErrorSums outputs(double[] weights, double @Nullable [] gradient) {
        Matrix w = prepare(weights, outputs, units);
        onEveryPartition((worker, partition) -> worker.outputs(partition, w, units, gradient != null));
        if (gradient != null) {
            addUp(0, gradient);
        }
        return errors();
    }

    @Override
    public DeltaMoments keepDeltas(double[] weights, boolean raw) {
        Matrix w = prepare(weights, outputs, units);
        for (RowPartition partition : partitions) {
            partition.reserveResidual();
        }
        if (raw) {
            onEveryPartition((worker, partition) -> worker.deltas(partition, w, units, true));
            return DeltaMoments.NONE;
        }
        double[][] moments = new double[partitions.length][];
        workerPool.run(partitions.length, (thread, partition) -> {
            workers[thread].deltas(partitions[partition], w, units, false);
            moments[partition] = Residuals.moments(partitions[partition], outputs, width);
        });
        double[] means = new double[outputs];
        double q = 0;
        for (double[] part : moments) {
            Arrays.setAll(means, output -> means[output] + part[output] / totalWeight);
            q += part[outputs];
        }
        return new DeltaMoments(means, q, totalWeight);
    }

    @Override
    public void centreResidual(DeltaMoments moments) {
        onEveryPartition((worker, partition) -> Residuals.centre(partition, moments.means(), moments.scale(), width));
    }

    @Override
    public void candidates(Candidates pool) {
        double[] weights = pool.weights();
        double[] factors = pool.factors();
        reserve(
                pool.withSquares() ? 2 * pool.size() : pool.size(),
                (long) weights.length + factors.length + pool.size());
        Matrix w = prepare(weights, pool.size(), units);
        weightBlock.set(weights.length, factors, 0, factors.length, -1);
        Matrix negated = weightBlock.matrix(weights.length, outputs);
        UnitRange[] spans = UnitRange.of(pool.activations(), 0, pool.size()).toArray(UnitRange[]::new);
        onEveryPartition((worker, partition) -> worker.candidates(partition, w, negated, pool, spans, units));
        addUpTransposed(0, pool.gradient(), pool.size());
        addUpTransposed(weights.length, pool.correlations(), pool.size());
        if (pool.withSquares()) {
            addUp(weights.length + factors.length, pool.squares());
        }
    }

    @Override
    public void install(double[] weights, Activation activation) {
        Matrix w = prepare(weights, 1, weights.length);
        for (RowPartition partition : partitions) {
            partition.reserveUnits(units + 1);
        }
        onEveryPartition((worker, partition) -> worker.install(partition, w, weights.length, units, activation));
        units++;
    }

    /** Copies [count, fanIn] weights to native memory. */
    private Matrix prepare(double[] weights, int count, int fanIn) {
        reserve(count, (long) count * fanIn);
        weightBlock.set(0, weights, 0, count * fanIn, 1);
        return weightBlock.matrix(0, fanIn);
    }

    private void reserve(int unitCount, long weightCount) {
        weightBlock = weightBlock.atLeast(weightCount);
        for (Worker worker : workers) {
            worker.reserve(unitCount);
        }
        for (RowPartition partition : partitions) {
            partition.reserveSums(weightCount);
        }
    }

    private void onEveryPartition(BiConsumer<Worker, RowPartition> work) {
        workerPool.run(partitions.length, (thread, partition) -> work.accept(workers[thread], partitions[partition]));
    }

    private void addUp(int offset, double[] totals) {
        Arrays.fill(totals, 0);
        for (RowPartition partition : partitions) {
            partition.sums().addTo(offset, totals, 0, totals.length);
        }
    }

    /** For totals of so many rows, whose sums are stored by column. */
    private void addUpTransposed(int offset, double[] totals, int rows) {
        double[] byColumn = new double[totals.length];
        addUp(offset, byColumn);
        int columns = totals.length / rows;
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                totals[row * columns + column] = byColumn[column * rows + row];
            }
        }
    }

    private ErrorSums errors() {
        ErrorAccumulator total = new ErrorAccumulator();
        for (RowPartition partition : partitions) {
            total.add(partition.errorSums());
        }
        return total.errors();
    }

    @Override
    public void close() {
        workerPool.close();
        arena.close();
    }
}
