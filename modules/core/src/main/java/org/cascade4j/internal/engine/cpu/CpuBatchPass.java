package org.cascade4j.internal.engine.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cascade4j.internal.memory.Arena;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.engine.RowRange;
import org.cascade4j.spi.engine.WorkerPool;
import org.cascade4j.spi.network.Embedding;
import org.cascade4j.spi.network.Topology;
import org.jspecify.annotations.Nullable;

/**
 * Takes a range of rows through the network a tile at a time. Neighbouring tiles make a part, which a thread takes
 * whole, and the parts' sums are added in order, so the result does not depend on the threads.
 */
final class CpuBatchPass implements BatchPass {
    private static final int MAX_WIDTH = 256;
    private static final int TILES_PER_PART = 2;

    /** A long range goes in rounds of this many parts, which bounds the memory for their sums. */
    private static final int MAX_PARTS = 32;

    private final CpuBatchRows rows;
    private final Arena arena;
    private final int width;
    private final Worker[] workers;
    private final BatchTile[] tiles;
    private final List<Part> parts = new ArrayList<>();
    private final WorkerPool pool;
    private final Orthogonaliser orthogonaliser;
    private NativeBuffer weightBuffer;

    /** One part's sums, and for each of its tiles the embeddings' indices and deltas. */
    private final class Part {
        private final ErrorAccumulator errors = new ErrorAccumulator();
        private final int[][][] indices = new int[TILES_PER_PART][][];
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
        orthogonaliser = new Orthogonaliser(arena);
        pool = new WorkerPool(workers.length);
    }

    @Override
    public ErrorSums run(
            Topology topology, double[] weights, double @Nullable [] gradient, RowRange range, Dropout dropout) {
        int[] fanIns = topology.fanIns();
        int partRows = TILES_PER_PART * width;
        int partCount = (range.count() - 1) / partRows + 1;
        reserve(topology, Math.min(partCount, MAX_PARTS));
        Matrix w = weightBuffer.spread(weights, fanIns);
        Worker.Layer[] layers = Worker.Layer.of(topology, w);
        ErrorAccumulator total = new ErrorAccumulator();
        if (gradient != null) {
            Arrays.fill(gradient, 0);
        }
        for (int first = 0; first < partCount; first += MAX_PARTS) {
            int start = first * partRows;
            int count = Math.min(MAX_PARTS, partCount - first);
            pool.run(count, (thread, index) -> {
                Part part = parts.get(index);
                Worker.NetworkPass pass = workers[thread].networkPass(
                        w, 1 + topology.inputs(), layers, gradient == null ? null : part.sums, dropout);
                part.errors.clear();
                for (int tile = 0; tile < TILES_PER_PART; tile++) {
                    int position = start + index * partRows + tile * width;
                    int size = Math.min(width, range.count() - position);
                    part.indices[tile] = new int[0][];
                    if (size > 0) {
                        part.indices[tile] = tiles[thread].load(
                                new RowRange(range.row(position, rows.size()), size), topology, weights);
                        pass.add(tiles[thread].units(), tiles[thread].targets(), position, part.errors);
                        if (gradient != null && topology.embeddedInputs() > 0) {
                            pass.inputDeltas(
                                    1 + topology.denseInputs(),
                                    topology.embeddedInputs(),
                                    embeddedDeltas(part, tile, topology));
                        }
                    }
                }
            });
            for (Part part : parts.subList(0, count)) {
                total.add(part.errors);
                if (gradient != null) {
                    addGradient(part, topology, fanIns, gradient);
                }
            }
        }
        return total.errors();
    }

    private void reserve(Topology topology, int partCount) {
        int units = topology.hidden() + topology.outputs();
        weightBuffer = weightBuffer.atLeast((long) units * topology.units());
        for (int thread = 0; thread < workers.length; thread++) {
            workers[thread].reserve(units);
            tiles[thread].reserve(topology);
        }
        while (parts.size() < partCount) {
            parts.add(new Part());
        }
        for (Part part : parts.subList(0, partCount)) {
            part.sums = part.sums.atLeast((long) units * topology.units());
            part.embeddedDeltas =
                    part.embeddedDeltas.atLeast((long) TILES_PER_PART * topology.embeddedInputs() * width);
        }
    }

    private Matrix embeddedDeltas(Part part, int tile, Topology topology) {
        return part.embeddedDeltas.matrix(tile * topology.embeddedInputs() * width, width);
    }

    private void addGradient(Part part, Topology topology, int[] fanIns, double[] gradient) {
        int stride = topology.units();
        int offset = 0;
        for (int unit = 0; unit < fanIns.length; offset += fanIns[unit++]) {
            part.sums.addTo(unit * stride, gradient, offset, fanIns[unit]);
        }
        for (int tile = 0; tile < TILES_PER_PART; tile++) {
            Matrix deltas = embeddedDeltas(part, tile, topology);
            int table = offset;
            int line = 0;
            for (int index = 0; index < part.indices[tile].length; index++) {
                Embedding embedding = topology.embeddings().get(index);
                for (int entry = 0; entry < embedding.width(); entry++) {
                    deltas.block()
                            .scatterAdd(deltas.index(line++, 0), gradient, table + entry, part.indices[tile][index]);
                }
                table += embedding.weights();
            }
        }
    }

    @Override
    public void orthogonalise(double[] matrix, int count) {
        orthogonaliser.orthogonalise(matrix, count);
    }

    @Override
    public void close() {
        pool.close();
        arena.close();
    }
}
