package org.cascade4j.internal.engine.cpu;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.Precision;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.jspecify.annotations.Nullable;

/**
 * Takes a range of rows through the network a tile at a time. A thread takes a tile whole, and the tiles' sums are added in order, so the result does not depend on the threads.
 */
final class CpuBatchPass implements BatchPass {

    /** A long range goes in rounds of this many tiles, which bounds the memory for their sums. */
    private static final int MAX_PARTS = 32;

    private final CpuBatchRows rows;
    private final Precision precision;
    private final Arena arena;
    private final int width;
    private final Worker[] workers;
    private final WorkerPool pool;
    private final Orthogonaliser[] orthogonalisers;
    private @Nullable Workspace workspace;

    /** The arrays and views for one topology, which are made once so that a tile allocates nothing. */
    private final class Workspace {
        private final Arena own = new Arena(precision);
        private final Topology topology;
        private final int units;
        private final UnitGroups groups;
        private final Matrix weights;
        private final Matrix embeddedWeights;
        private final Worker.Layer[] layers;
        private final List<BatchTile> tiles = new ArrayList<>();
        private final List<Part> parts = new ArrayList<>();

        Workspace(Topology topology) {
            this.topology = topology;
            units = topology.hidden() + topology.outputs();
            groups = new UnitGroups(topology);
            weights = weightShaped();
            embeddedWeights = weights.from(0, 1 + topology.denseInputs()).transposed();
            layers = Worker.Layer.of(topology, weights);
        }

        private Matrix weightShaped() {
            return new NativeBuffer(own, (long) units * topology.units()).matrix(0, topology.units());
        }

        void reserve(int tileCount, int partCount, boolean withGradient) {
            for (Worker worker : workers) {
                worker.reserve(units);
            }
            while (tiles.size() < tileCount) {
                tiles.add(new BatchTile(rows, topology, width, own));
            }
            while (parts.size() < partCount) {
                parts.add(new Part());
            }
            for (Part part : parts.subList(0, withGradient ? partCount : 0)) {
                if (part.gradient == null) {
                    part.gradient = Worker.Gradient.of(weightShaped(), 1 + topology.inputs(), layers);
                    part.embeddedDeltas =
                            new NativeBuffer(own, (long) topology.embeddedInputs() * width).matrix(0, width);
                }
            }
        }
    }

    /** One tile's sums, with its embeddings' indices and deltas. A part that has only measured has no arrays. */
    private static final class Part {
        private final ErrorAccumulator errors = new ErrorAccumulator();
        private int[][] indices = {};
        private Worker.@Nullable Gradient gradient;
        private @Nullable Matrix embeddedDeltas;
    }

    /** A tile has {@code width} rows. */
    CpuBatchPass(CpuBatchRows rows, Objective objective, Precision precision, int width, int threads) {
        this.rows = rows;
        this.precision = precision;
        this.width = width;
        arena = new Arena(precision);
        workers = new Worker[Math.min(threads, MAX_PARTS)];
        Arrays.setAll(workers, thread -> new Worker(arena, objective, rows.outputs(), width));
        orthogonalisers = new Orthogonaliser[workers.length];
        Arrays.setAll(orthogonalisers, thread -> new Orthogonaliser(arena));
        pool = new WorkerPool(workers.length);
    }

    @Override
    public ErrorSums run(
            Topology topology, double[] weights, double @Nullable [] gradient, RowRange range, Dropout dropout) {
        int partCount = (range.count() - 1) / width + 1;
        // Where one round takes all the rows, each part keeps its tile, and later passes copy nothing.
        boolean resident = range.count() == rows.size() && partCount <= MAX_PARTS;
        Workspace space = workspace(topology);
        space.reserve(resident ? partCount : workers.length, Math.min(partCount, MAX_PARTS), gradient != null);
        share(space.groups.count(), (thread, group) -> space.groups.spread(group, weights, space.weights.block()));
        ErrorAccumulator total = new ErrorAccumulator();
        if (gradient != null) {
            Arrays.fill(gradient, 0);
        }
        for (int first = 0; first < partCount; first += MAX_PARTS) {
            int start = first * width;
            List<Part> round = space.parts.subList(0, Math.min(MAX_PARTS, partCount - first));
            share(round.size(), (thread, index) -> {
                Part part = round.get(index);
                BatchTile tile = space.tiles.get(resident ? index : thread);
                int position = start + index * width;
                int count = Math.min(width, range.count() - position);
                part.errors.clear();
                part.indices = tile.load(range.row(position, rows.size()), count, weights);
                Worker worker = workers[thread];
                Worker.Gradient sums = gradient == null ? null : part.gradient;
                worker.network(
                        tile, position, dropout, space.weights, 1 + topology.inputs(), space.layers, sums, part.errors);
                if (gradient != null && part.indices.length > 0) {
                    worker.inputDeltas(
                            space.embeddedWeights,
                            topology.embeddedInputs(),
                            space.units,
                            requireNonNull(part.embeddedDeltas));
                }
            });
            round.forEach(part -> total.add(part.errors));
            if (gradient != null) {
                addGradients(round, topology, space.groups, gradient);
            }
        }
        return total.errors();
    }

    private Workspace workspace(Topology topology) {
        if (workspace == null || !workspace.topology.equals(topology)) {
            freeWorkspace();
            workspace = new Workspace(topology);
        }
        return workspace;
    }

    private void freeWorkspace() {
        if (workspace != null) {
            workspace.own.close();
            workspace = null;
        }
    }

    /** A single task is not worth waking the other threads for. */
    private void share(int count, WorkerPool.Part work) {
        if (count == 1) {
            work.run(0, 0);
        } else {
            pool.run(count, work);
        }
    }

    /** Each embedding and each group of units has its own stretch of the gradient, so threads need no lock. */
    private void addGradients(List<Part> round, Topology topology, UnitGroups groups, double[] gradient) {
        NativeBuffer[] sums = new NativeBuffer[round.size()];
        Arrays.setAll(
                sums,
                index -> requireNonNull(round.get(index).gradient).matrix().block());
        int embeddings = topology.embeddings().size();
        share(embeddings + groups.count(), (thread, index) -> {
            if (index < embeddings) {
                addEmbeddingGradient(round, topology, index, gradient);
            } else {
                groups.addGradients(index - embeddings, sums, gradient);
            }
        });
    }

    private void addEmbeddingGradient(List<Part> round, Topology topology, int index, double[] gradient) {
        List<Embedding> earlier = topology.embeddings().subList(0, index);
        int table = topology.connections()
                + earlier.stream().mapToInt(Embedding::weights).sum();
        int line = earlier.stream().mapToInt(Embedding::width).sum();
        for (Part part : round) {
            for (int entry = 0; entry < topology.embeddings().get(index).width(); entry++) {
                requireNonNull(part.embeddedDeltas)
                        .block()
                        .scatterAdd((line + entry) * width, gradient, table + entry, part.indices[index]);
            }
        }
    }

    @Override
    public void orthogonalise(double[] matrix, int count) {
        orthogonalisers[0].orthogonalise(matrix, count);
    }

    @Override
    public void update(int count, UpdatePart work) {
        pool.run(count, (thread, part) -> work.run(part, orthogonalisers[thread]::orthogonalise));
    }

    @Override
    public void close() {
        pool.close();
        freeWorkspace();
        arena.close();
    }
}
