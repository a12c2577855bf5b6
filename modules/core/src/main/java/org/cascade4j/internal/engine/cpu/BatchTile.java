package org.cascade4j.internal.engine.cpu;

import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/** A copy of a tile of {@link CpuBatchRows}, with the embeddings' vectors looked up. */
final class BatchTile {
    private static final int[][] NO_STARTS = {};

    private final CpuBatchRows rows;
    private final int width;
    private final Matrix targets;
    private final Matrix indexLine;
    private final double[] ones;
    private final Topology topology;
    private final int dense;
    private final Matrix units;
    private final Matrix inputs;
    private int loadedFirst;
    private int loadedCount;

    BatchTile(CpuBatchRows rows, Topology topology, int width, Arena arena) {
        this.rows = rows;
        this.topology = topology;
        this.width = width;
        dense = topology.denseInputs();
        targets = new NativeBuffer(arena, (rows.outputs() + 1L) * width).matrix(0, width);
        indexLine = new NativeBuffer(arena, width).matrix(0, width);
        units = new NativeBuffer(arena, (1L + topology.inputs()) * width).matrix(0, width);
        inputs = units.from(1, 0);
        ones = Vectors.filled(width, 1);
        units.block().set(0, ones, 0, width, 1);
    }

    /**
     * Loads at most a tile of rows, unless they are there already. The rest of the tile keeps earlier rows, at zero weight.
     *
     * @return for each embedding, where each row's vector starts in its table
     */
    int[][] load(int first, int count, double[] weights) {

        int embeddings = topology.embeddings().size();
        if (first != loadedFirst || count != loadedCount) {
            rows.copy(first, count, 0, dense, inputs);
            rows.copy(first, count, dense + embeddings, rows.outputs() + 1, targets);
            targets.block().set(targets.index(rows.outputs(), count), ones, 0, width - count, 0);
            loadedFirst = first;
            loadedCount = count;
        }
        if (embeddings == 0) {
            return NO_STARTS;
        }
        int[][] starts = new int[embeddings][count];
        int table = topology.connections();
        int line = 1 + dense;
        for (int index = 0; index < starts.length; index++) {
            Embedding embedding = topology.embeddings().get(index);
            rows.copy(first, count, dense + index, 1, indexLine);
            for (int i = 0; i < count; i++) {
                starts[index][i] = embedding.width() * (int) indexLine.block().get(i);
            }
            for (int entry = 0; entry < embedding.width(); entry++) {
                units.block().gather(line++ * width, weights, table + entry, starts[index]);
            }
            table += embedding.weights();
        }
        return starts;
    }

    /** The bias and the inputs, [1 + inputs, width]. */
    Matrix units() {
        return units;
    }

    /** The targets and then the weights, [outputs + 1, width]. */
    Matrix targets() {
        return targets;
    }
}
