package org.cascade4j.internal.data;

import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;

/** Examples, read one at a time or a {@link Chunk} at a time, so that nothing needs a second copy of a large table. Safe for several readers. */
public interface Rows {
    int size();

    int inputs();

    int targets();

    /** Overwrites both arrays, which are {@link #inputs} and {@link #targets} long. */
    void read(int row, double[] inputs, double[] targets);

    /** As {@link #read}, for a caller that needs no inputs. They may or may not be overwritten. */
    default void readTargets(int row, double[] spareInputs, double[] targets) {
        read(row, spareInputs, targets);
    }

    /** How many times the row counts. */
    double weight(int row);

    /** These rows, in this order. A table that is stored by column is read far faster so than row by row. */
    default Chunk chunk(int[] rows) {
        Chunk chunk = Chunk.of(inputs(), targets(), rows.length);
        double[] inputs = new double[inputs()];
        double[] targets = new double[targets()];
        for (int i = 0; i < rows.length; i++) {
            read(rows[i], inputs, targets);
            Chunk.setRow(chunk.inputColumns(), i, inputs);
            Chunk.setRow(chunk.targetColumns(), i, targets);
            chunk.weights()[i] = weight(rows[i]);
        }
        return chunk;
    }

    /**
     * These rows, in this order, for a {@link StretchReader}. A view that computes its rows passes the request down, so that only
     * the table's own columns are buffered.
     */
    default Rows stretch(int[] rows, StretchReader reader) {
        return reader.fetch(this, rows);
    }

    /** Work on a chunk, which starts at this row. */
    interface ChunkTask {
        void run(int firstRow, Chunk chunk);
    }

    /** Takes the rows from one up to another in chunks, in order and on the calling thread. */
    default void forEachChunk(int from, int to, ChunkTask task) {
        for (int first = from, count; first < to; first += count) {
            count = Math.min(chunkRows(), to - first);
            task.run(first, chunk(IntStream.range(first, first + count).toArray()));
        }
    }

    /** Takes all the rows in chunks, side by side. */
    default void forEachChunk(ChunkTask task) {
        Parallel.forRanges(size(), chunkRows(), (from, to) -> forEachChunk(from, to, task));
    }

    /** The statistic of all the rows, which does not depend on the number of threads. */
    default <S extends Statistic<S>> S gather(Supplier<S> empty) {
        return Parallel.reduce(
                size(),
                Math.max(2048, empty.get().size()),
                (from, to) -> {
                    S statistic = empty.get();
                    forEachChunk(from, to, statistic::add);
                    return statistic;
                },
                S::merge);
    }

    private int chunkRows() {
        return Math.max(32, Math.min(40_000 / (1 + inputs() + targets()), 2048));
    }

    /** Every row's inputs, [inputs, rows]. */
    default double[][] inputColumns() {
        double[][] columns = new double[inputs()][size()];
        forEachChunk((first, chunk) -> {
            for (int column = 0; column < columns.length; column++) {
                System.arraycopy(chunk.inputColumns()[column], 0, columns[column], first, chunk.size());
            }
        });
        return columns;
    }

    /** Every row's targets, [targets, rows]. */
    default double[][] targetColumns() {
        double[][] columns = new double[targets()][size()];
        Parallel.forRanges(size(), (from, to) -> {
            double[] inputs = new double[inputs()];
            double[] targets = new double[targets()];
            for (int row = from; row < to; row++) {
                readTargets(row, inputs, targets);
                Chunk.setRow(columns, row, targets);
            }
        });
        return columns;
    }

    /** N: the number of rows, each counted by its weight. */
    default double totalWeight() {
        return ParallelArrays.sum(size(), this::weight);
    }
}
