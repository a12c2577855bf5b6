package org.cascade4j.internal.data;

import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.jspecify.annotations.Nullable;

/** A view of some rows, in a given order and with given weights. */
public final class SelectedRows implements Rows {
    private final Rows all;
    private final int[] indices;

    /** Null if they are those of all the rows. */
    private final @Nullable IntToDoubleFunction weights;

    /** Views are stacked several deep, and this is asked for every row. */
    private final int inputs;

    /** The indices are not copied. The weights are given by the index in all the rows. */
    public SelectedRows(Rows all, int[] indices, @Nullable IntToDoubleFunction weights) {
        this.all = all;
        this.indices = indices;
        this.weights = weights;
        inputs = all.inputs();
    }

    public SelectedRows(Rows all, int[] indices) {
        this(all, indices, null);
    }

    public static Rows first(Rows all, int count) {
        return count == all.size() ? all : new SelectedRows(all, ParallelArrays.ints(count, row -> row));
    }

    /** The rows of one part, when they go to each of so many parts in turn. */
    public static Rows roundRobin(Rows all, int part, int parts) {
        return new SelectedRows(
                all,
                IntStream.iterate(part, row -> row < all.size(), row -> row + parts)
                        .toArray());
    }

    /** So many rows at even steps of weight, each of weight 1. A heavy row may be among them several times. */
    public static Rows byWeight(Rows all, int count) {
        return new SelectedRows(all, positionsByWeight(all, count), row -> 1);
    }

    /** The positions of those rows, which never fall. */
    public static int[] positionsByWeight(Rows all, int count) {
        int[] rows = new int[count];
        double step = all.totalWeight() / count;
        double passed = 0;
        for (int taken = 0, next = 0; taken < count; taken++) {
            while (next < all.size() && passed <= (taken + 0.5) * step) {
                passed += all.weight(next++);
            }
            rows[taken] = next - 1;
        }
        return rows;
    }

    /** The indices that are drawn from so many rows, each with this chance, rising. */
    public static int[] draw(int rows, double chance, long seed) {
        SplittableRandom random = new SplittableRandom(seed).split();
        return IntStream.range(0, rows)
                .filter(row -> random.nextDouble() < chance)
                .toArray();
    }

    /** At most this many rows, evenly spaced. */
    public static Rows sample(Rows all, int maxRows) {
        return all.size() <= maxRows
                ? all
                : new SelectedRows(
                        all,
                        IntStream.range(0, maxRows)
                                .map(i -> (int) ((long) i * all.size() / maxRows))
                                .toArray());
    }

    @Override
    public int size() {
        return indices.length;
    }

    @Override
    public int inputs() {
        return inputs;
    }

    @Override
    public int targets() {
        return all.targets();
    }

    @Override
    public void read(int row, double[] inputs, double[] targets) {
        all.read(indices[row], inputs, targets);
    }

    @Override
    public void readTargets(int row, double[] spareInputs, double[] targets) {
        all.readTargets(indices[row], spareInputs, targets);
    }

    @Override
    public double weight(int row) {
        return weights == null ? all.weight(indices[row]) : weights.applyAsDouble(indices[row]);
    }

    @Override
    public Chunk chunk(int[] rows) {
        int[] own = indicesOf(rows);
        Chunk chunk = all.chunk(own);
        for (int i = 0; weights != null && i < own.length; i++) {
            chunk.weights()[i] = weights.applyAsDouble(own[i]);
        }
        return chunk;
    }

    @Override
    public Rows stretch(int[] rows, StretchReader reader) {
        return weights == null ? all.stretch(indicesOf(rows), reader) : reader.fetch(this, rows);
    }

    private int[] indicesOf(int[] rows) {
        int[] own = new int[rows.length];
        for (int i = 0; i < own.length; i++) {
            own[i] = indices[rows[i]];
        }
        return own;
    }
}
