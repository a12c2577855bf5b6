package org.cascade4j.internal.engine.nd4j;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.engine.common.Arena;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;

/**
 * Neighbouring rows as column-major arrays. A table is cut into these, since one array holds at most 2 GiB.
 *
 * @param columns the bias and the rows' numbers, with room to add more
 * @param targets [rows, outputs]
 * @param weights [rows, 1]
 */
record RowBlock(GrowableMatrix columns, INDArray targets, INDArray weights) {
    /** A block has at most this many cells with {@link #SPARE_COLUMNS}, and an array holds four times as many doubles. */
    private static final int CELLS = 1 << 26;

    private static final int SPARE_COLUMNS = 2048;
    private static final int CELLS_PER_COPY = 1 << 18;

    /** The most rows in a block of so many columns. It leaves room for thousands of hidden units. */
    static int maxRows(long columns) {
        return (int) Math.max(1, CELLS / (columns + SPARE_COLUMNS));
    }

    static RowBlock empty(Arena arena, int rows, int inputs, int outputs) {
        return new RowBlock(
                new GrowableMatrix(arena, rows, 1 + inputs), arena.zeros(rows, outputs), arena.zeros(rows, 1));
    }

    /** Every block but the last has the same number of rows. */
    static List<RowBlock> load(Rows data, Arena arena) {
        int blockRows = maxRows((long) data.inputs() + data.targets());
        List<RowBlock> blocks = new ArrayList<>();
        for (long first = 0; first < data.size(); first += blockRows) {
            RowBlock block =
                    empty(arena, (int) Math.min(blockRows, data.size() - first), data.inputs(), data.targets());
            block.read(data, (int) first);
            blocks.add(block);
        }
        return blocks;
    }

    int rows() {
        return weights.rows();
    }

    private void read(Rows data, int firstRow) {
        int width = 1 + data.inputs();
        int perCopy = Math.max(1, CELLS_PER_COPY / (width + data.targets()));
        double[] input = new double[data.inputs()];
        for (int start = 0; start < rows(); start += perCopy) {
            int count = Math.min(perCopy, rows() - start);
            double[][] x = new double[count][width];
            double[][] t = new double[count][data.targets()];
            double[][] w = new double[count][1];
            for (int i = 0; i < count; i++) {
                data.read(firstRow + start + i, input, t[i]);
                x[i][0] = 1;
                System.arraycopy(input, 0, x[i], 1, input.length);
                w[i][0] = data.weight(firstRow + start + i);
            }
            put(columns.first(width), start, x);
            put(targets, start, t);
            put(weights, start, w);
        }
    }

    private static void put(INDArray destination, int start, double[][] values) {
        try (INDArray source = Nd4j.createFromArray(values)) {
            rowsOf(destination, start, values.length).assign(source);
        }
    }

    /** Copies rows of another block, as far as this many columns, to a position in this one. */
    void copy(RowBlock from, int start, int count, int width, int position) {
        rowsOf(columns.first(width), position, count).assign(rowsOf(from.columns.first(width), start, count));
        rowsOf(targets, position, count).assign(rowsOf(from.targets, start, count));
        rowsOf(weights, position, count).assign(rowsOf(from.weights, start, count));
    }

    private static INDArray rowsOf(INDArray matrix, int start, int count) {
        return matrix.get(NDArrayIndex.interval(start, start + count), NDArrayIndex.all());
    }
}
