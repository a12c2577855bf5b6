package org.cascade4j.internal.data;

import java.util.Arrays;
import org.cascade4j.internal.concurrent.ParallelArrays;

/** A view of two sets of rows of one shape, one after the other. */
public record ConcatenatedRows(Rows first, Rows second) implements Rows {
    @Override
    public int size() {
        return first.size() + second.size();
    }

    @Override
    public int inputs() {
        return first.inputs();
    }

    @Override
    public int targets() {
        return first.targets();
    }

    @Override
    public void read(int row, double[] inputs, double[] targets) {
        if (row < first.size()) {
            first.read(row, inputs, targets);
        } else {
            second.read(row - first.size(), inputs, targets);
        }
    }

    @Override
    public void readTargets(int row, double[] spareInputs, double[] targets) {
        if (row < first.size()) {
            first.readTargets(row, spareInputs, targets);
        } else {
            second.readTargets(row - first.size(), spareInputs, targets);
        }
    }

    @Override
    public Chunk chunk(int[] rows) {
        int boundary = first.size();
        int[] ofFirst = ParallelArrays.filter(0, rows.length, i -> rows[i] < boundary);
        if (ofFirst.length == rows.length) {
            return first.chunk(rows);
        }
        int[] ofSecond = ParallelArrays.filter(0, rows.length, i -> rows[i] >= boundary);
        Chunk chunk = Chunk.of(inputs(), targets(), rows.length);
        chunk.place(first.chunk(Arrays.stream(ofFirst).map(i -> rows[i]).toArray()), ofFirst);
        chunk.place(
                second.chunk(
                        Arrays.stream(ofSecond).map(i -> rows[i] - boundary).toArray()),
                ofSecond);
        return chunk;
    }

    @Override
    public double weight(int row) {
        return row < first.size() ? first.weight(row) : second.weight(row - first.size());
    }
}
