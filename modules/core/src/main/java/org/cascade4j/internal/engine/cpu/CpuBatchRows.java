package org.cascade4j.internal.engine.cpu;

import java.util.List;
import org.cascade4j.Precision;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.StretchReader;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.engine.common.HostStage;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;

/** The rows of whole-network passes on the cpu engine, in blocks that have a line for each input, target and the weight. */
public final class CpuBatchRows implements BatchRows {
    /** A block's lines are not a power of two long, which would put them all in the same cache sets. */
    private static final int BLOCK_ROWS = 2048 + 16;

    /** A stage's tiles are narrow, so that threads can share a batch. */
    private static final int STAGE_TILE_ROWS = 256;

    private final Arena arena;
    private final Objective objective;
    private final Precision precision;
    private final int rows;
    private final int inputs;
    private final int outputs;
    private final int blockRows;
    private final NativeBuffer[] blocks;

    /** Copies the rows into arrays of the arena, which {@link #close} closes. */
    public CpuBatchRows(Rows data, Objective objective, Precision precision, int threads, Arena arena) {
        this.arena = arena;
        this.objective = objective;
        this.precision = precision;
        rows = data.size();
        inputs = data.inputs();
        outputs = data.targets();
        blockRows = Math.min(rows, BLOCK_ROWS);
        blocks = new NativeBuffer[(rows - 1) / blockRows + 1];

        try (WorkerPool pool = new WorkerPool(Math.min(threads, blocks.length))) {
            StretchReader.forEach(
                    data,
                    blockRows,
                    (first, stretch) -> pool.run(
                            (stretch.size() - 1) / blockRows + 1,
                            (thread, block) -> blocks[first / blockRows + block] = load(stretch, block)));
        }
    }

    private NativeBuffer load(Rows data, int block) {
        NativeBuffer buffer = new NativeBuffer(arena, (inputs + outputs + 1L) * blockRows);
        int start = block * blockRows;
        data.forEachChunk(start, start + Math.min(blockRows, data.size() - start), (first, chunk) -> {
            for (int line = 0; line <= inputs + outputs; line++) {
                double[] values = line < inputs
                        ? chunk.inputColumns()[line]
                        : line < inputs + outputs ? chunk.targetColumns()[line - inputs] : chunk.weights();
                buffer.set(line * blockRows + first - start, values, 0, values.length, 1);
            }
        });
        return buffer;
    }

    /** Copies some lines of so many rows of the ring to the first columns of a matrix. */
    void copy(int firstRow, int rowCount, int firstLine, int lines, Matrix into) {
        for (int done = 0; done < rowCount; ) {
            int row = (int) (((long) firstRow + done) % rows);
            int within = row % blockRows;
            int count = Math.min(rowCount - done, Math.min(blockRows - within, rows - row));
            for (int line = 0; line < lines; line++) {
                blocks[row / blockRows].copyTo(
                        (firstLine + line) * blockRows + within, into.block(), into.index(line, done), count);
            }
            done += count;
        }
    }

    int size() {
        return rows;
    }

    int outputs() {
        return outputs;
    }

    /** Its tiles suit a pass over all the rows. */
    @Override
    public BatchPass newPass(int threads) {
        Tiling tiling = Tiling.of(rows, inputs);
        return newPass(tiling.width(), Math.min(threads, tiling.tiles()));
    }

    private BatchPass newPass(int width, int threads) {
        return new CpuBatchPass(this, objective, precision, width, threads);
    }

    @Override
    public Stage startStage(StagePlan plan, List<double[]> weights, int threads) {
        int width = Math.min(STAGE_TILE_ROWS, Tiling.wholeVectors(rows));
        return new HostStage(own -> newPass(width, own), plan, weights, threads);
    }

    @Override
    public void close() {
        arena.close();
    }
}
