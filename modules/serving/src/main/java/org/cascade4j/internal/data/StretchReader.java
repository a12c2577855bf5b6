package org.cascade4j.internal.data;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;

/**
 * Goes through shuffled rows a long stretch at a time. In a large table that is stored by column, every cell of a shuffled row misses
 * the processor's caches. So a stretch's rows are first fetched in the table's own order, into a buffer that holds them by row.
 */
public final class StretchReader {
    /** A table of fewer cells than this is near enough to the caches to be read in place. */
    public static final long MIN_CELLS = 1 << 24;

    /** Fewer stretches would need a larger buffer. With more, a stretch's rows lie too far apart to gain by their order. */
    private static final int STRETCHES = 32;

    /** Many threads need longer stretches. The buffer still holds at most this share of a table's rows. */
    private static final double MAX_BUFFERED = 2.0 / STRETCHES;

    /** Work on a stretch, which starts at this row. It must not keep the stretch, whose buffer the next one takes over. */
    public interface Task {
        void run(int firstRow, Rows stretch);
    }

    private final long minCells;

    /** Each row's inputs, targets and weight. */
    private double[][] buffer = new double[0][];

    /** It reads a table of fewer cells than this in place. */
    public StretchReader(long minCells) {
        this.minCells = minCells;
    }

    /** Takes all the rows, in order and on the calling thread. Each stretch starts at a multiple of the block's rows. */
    public static void forEach(Rows rows, int blockRows, Task task) {
        StretchReader reader = new StretchReader(MIN_CELLS);
        if (reader.isSmall(rows)) {
            task.run(0, rows);
            return;
        }
        long length = (long) blockRows * Math.max(rows.size() / STRETCHES / blockRows, Parallel.threads());
        for (long next = 0; next < rows.size(); next += length) {
            int first = (int) next;
            int count = (int) Math.min(length, rows.size() - first);
            task.run(first, rows.stretch(ParallelArrays.ints(count, i -> first + i), reader));
        }
    }

    private boolean isSmall(Rows rows) {
        return (long) rows.size() * rows.inputs() < minCells;
    }

    /** These rows of a table, in this order: a copy in the buffer if that is quicker to read, and otherwise a view. */
    Rows fetch(Rows table, int[] rows) {
        if (isSmall(table)
                || rows.length > MAX_BUFFERED * table.size()
                || IntStream.range(1, rows.length).allMatch(i -> rows[i - 1] <= rows[i])) {
            return new SelectedRows(table, rows);
        }
        if (buffer.length < rows.length) {
            buffer = new double[rows.length][table.inputs() + table.targets() + 1];
        }
        int[] ranks = ranks(rows, table.size());
        int[] inOrder = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            inOrder[ranks[i]] = rows[i];
        }
        new SelectedRows(table, inOrder).forEachChunk((first, chunk) -> {
            for (int row = 0; row < chunk.size(); row++) {
                store(chunk, row, buffer[first + row]);
            }
        });
        return new SelectedRows(new Buffered(buffer, rows.length, table.inputs(), table.targets()), ranks);
    }

    /** Each row's place in the table's order, by a counting sort that leaves only close neighbours out of order. */
    private static int[] ranks(int[] rows, int tableRows) {
        int shift = Integer.SIZE - Integer.numberOfLeadingZeros(tableRows / rows.length);
        int[] starts = new int[(tableRows >> shift) + 2];
        for (int row : rows) {
            starts[(row >> shift) + 1]++;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        int[] ranks = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            ranks[i] = starts[rows[i] >> shift]++;
        }
        return ranks;
    }

    private static void store(Chunk chunk, int row, double[] numbers) {
        int next = 0;
        for (double[] column : chunk.inputColumns()) {
            numbers[next++] = column[row];
        }
        for (double[] column : chunk.targetColumns()) {
            numbers[next++] = column[row];
        }
        numbers[next] = chunk.weight(row);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Buffered(double[][] numbers, int size, int inputs, int targets) implements Rows {
        @Override
        public void read(int row, double[] inputValues, double[] targetValues) {
            System.arraycopy(numbers[row], 0, inputValues, 0, inputs);
            System.arraycopy(numbers[row], inputs, targetValues, 0, targets);
        }

        /** A column at a time, so that the processor waits for many rows at once. */
        @Override
        public Chunk chunk(int[] rows) {
            double[][] own = new double[rows.length][];
            Arrays.setAll(own, i -> numbers[rows[i]]);
            return new Chunk(columns(own, 0, inputs), columns(own, inputs, targets), column(own, inputs + targets));
        }

        private static double[][] columns(double[][] rows, int first, int count) {
            double[][] columns = new double[count][];
            Arrays.setAll(columns, i -> column(rows, first + i));
            return columns;
        }

        private static double[] column(double[][] rows, int index) {
            double[] column = new double[rows.length];
            for (int row = 0; row < rows.length; row++) {
                column[row] = rows[row][index];
            }
            return column;
        }

        @Override
        public double weight(int row) {
            return numbers[row][inputs + targets];
        }
    }
}
