package org.cascade4j.internal.engine.cpu;

import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/** One thread's copy of a tile of {@link CpuBatchRows}, with the embeddings' vectors looked up. */
final class BatchTile {
    private final CpuBatchRows rows;
    private final int width;
    private final Matrix targets;
    private final Matrix indexLine;
    private final double[] ones;
    private NativeBuffer units;

    BatchTile(CpuBatchRows rows, int width, Arena arena) {
        this.rows = rows;
        this.width = width;
        targets = new NativeBuffer(arena, (rows.outputs() + 1L) * width).matrix(0, width);
        indexLine = new NativeBuffer(arena, width).matrix(0, width);
        units = new NativeBuffer(arena, 0);
        ones = Vectors.filled(width, 1);
    }

    void reserve(Topology topology) {
        units = units.atLeast((1L + topology.inputs()) * width);
        units.set(0, ones, 0, width, 1);
    }

    /**
     * Loads at most a tile of rows. The rest of the tile keeps earlier rows, at zero weight.
     *
     * @return for each embedding, where each row's vector starts in its table
     */
    int[][] load(RowRange range, Topology topology, double[] weights) {
        int dense = topology.denseInputs();
        int[][] starts = new int[topology.embeddings().size()][range.count()];
        rows.copy(range, 0, dense, units().from(1, 0));
        rows.copy(range, dense + starts.length, rows.outputs() + 1, targets);
        targets.block().set(targets.index(rows.outputs(), range.count()), ones, 0, width - range.count(), 0);
        int table = starts.length == 0 ? 0 : topology.connections();
        int line = 1 + dense;
        for (int index = 0; index < starts.length; index++) {
            Embedding embedding = topology.embeddings().get(index);
            rows.copy(range, dense + index, 1, indexLine);
            for (int i = 0; i < range.count(); i++) {
                starts[index][i] = embedding.width() * (int) indexLine.block().get(i);
            }
            for (int entry = 0; entry < embedding.width(); entry++) {
                units.gather(line++ * width, weights, table + entry, starts[index]);
            }
            table += embedding.weights();
        }
        return starts;
    }

    /** The bias and the inputs, [1 + inputs, width]. */
    Matrix units() {
        return units.matrix(0, width);
    }

    /** The targets and then the weights, [outputs + 1, width]. */
    Matrix targets() {
        return targets;
    }
}
