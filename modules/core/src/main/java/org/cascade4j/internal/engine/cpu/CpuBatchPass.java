package org.cascade4j.internal.engine.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    private static final int MAX_WIDTH = 256;

    /** A long range goes in rounds of this many tiles, which bounds the memory for their sums. */
    private static final int MAX_PARTS = 32;

    private final CpuBatchRows rows;
    private final Arena arena;
    private final int width;
    private final Worker[] workers;
    private final BatchTile[] tiles;
    private final List<Part> parts = new ArrayList<>();
    private final WorkerPool pool;
    private final Orthogonaliser[] orthogonalisers;
    private NativeBuffer weightBuffer;

    /** One tile's sums, with its embeddings' indices and deltas. */
    private final class Part {
        private final ErrorAccumulator errors = new ErrorAccumulator();
        private int[][] indices = {};
        private NativeBuffer sums = new NativeBuffer(arena, 0);
        private NativeBuffer embeddedDeltas = new NativeBuffer(arena, 0);
    }

    CpuBatchPass(CpuBatchRows rows, Objective objective, int threads, Arena arena) {
        this.rows = rows;
        this.arena = arena;
        width = Math.min(MAX_WIDTH, (rows.size() + 15) / 16 * 16);
        workers = new Worker[Math.min(threads, MAX_PARTS)];
        tiles = new BatchTile[workers.length];
        Arrays.setAll(workers, thread -> new Worker(arena, objective, rows.outputs(), width));
        Arrays.setAll(tiles, thread -> new BatchTile(rows, width, arena));
        weightBuffer = new NativeBuffer(arena, 0);
        orthogonalisers = new Orthogonaliser[workers.length];
        Arrays.setAll(orthogonalisers, thread -> new Orthogonaliser(arena));
        pool = new WorkerPool(workers.length);
    }

    @Override
    public ErrorSums run(
            Topology topology, double[] weights, double @Nullable [] gradient, RowRange range, Dropout dropout) {
        int partCount = (range.count() - 1) / width + 1;
        reserve(topology, Math.min(partCount, MAX_PARTS), gradient != null);
        UnitGroups groups = new UnitGroups(topology);
        pool.run(groups.count(), (thread, group) -> groups.spread(group, weights, weightBuffer));
        Matrix w = weightBuffer.matrix(0, topology.units());
        Worker.Layer[] layers = Worker.Layer.of(topology, w);
        ErrorAccumulator total = new ErrorAccumulator();
        if (gradient != null) {
            Arrays.fill(gradient, 0);
        }
        for (int first = 0; first < partCount; first += MAX_PARTS) {
            int start = first * width;
            List<Part> round = parts.subList(0, Math.min(MAX_PARTS, partCount - first));
            pool.run(round.size(), (thread, index) -> {
                Part part = round.get(index);
                int position = start + index * width;
                RowRange own =
                        new RowRange(range.row(position, rows.size()), Math.min(width, range.count() - position));
                part.errors.clear();
                part.indices = tiles[thread].load(own, topology, weights);
                Worker.NetworkPass pass = workers[thread].networkPass(
                        w, 1 + topology.inputs(), layers, gradient == null ? null : part.sums, dropout);
                pass.add(tiles[thread].units(), tiles[thread].targets(), position, part.errors);
                if (gradient != null && topology.embeddedInputs() > 0) {
                    pass.inputDeltas(
                            1 + topology.denseInputs(),
                            topology.embeddedInputs(),
                            part.embeddedDeltas.matrix(0, width));
                }
            });
            round.forEach(part -> total.add(part.errors));
            if (gradient != null) {
                addGradients(round, topology, groups, gradient);
            }
        }
        return total.errors();
    }

    private void reserve(Topology topology, int partCount, boolean withGradient) {
        int units = topology.hidden() + topology.outputs();
        weightBuffer = weightBuffer.atLeast((long) units * topology.units());
        for (int thread = 0; thread < workers.length; thread++) {
            workers[thread].reserve(units);
            tiles[thread].reserve(topology);
        }
        while (parts.size() < partCount) {
            parts.add(new Part());
        }
        for (Part part : parts.subList(0, withGradient ? partCount : 0)) {
            part.sums = part.sums.atLeast((long) units * topology.units());
            part.embeddedDeltas = part.embeddedDeltas.atLeast((long) topology.embeddedInputs() * width);
        }
    }

    /** Each embedding and each group of units has its own stretch of the gradient, so threads need no lock. */
    private void addGradients(List<Part> round, Topology topology, UnitGroups groups, double[] gradient) {
        NativeBuffer[] sums = round.stream().map(part -> part.sums).toArray(NativeBuffer[]::new);
        int embeddings = topology.embeddings().size();
        pool.run(embeddings + groups.count(), (thread, index) -> {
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
                part.embeddedDeltas.scatterAdd((line + entry) * width, gradient, table + entry, part.indices[index]);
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
        arena.close();
    }
}
