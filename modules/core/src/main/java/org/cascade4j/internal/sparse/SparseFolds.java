package org.cascade4j.internal.sparse;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.sparse.SparseVector;
import org.cascade4j.internal.util.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * Puts a row in a fold by the row alone, so that shards agree: by its group, or else by its period, or else by its cell. So no row is
 * scored by weights that have seen its group or a copy of it, and the latest rows are scored by earlier ones.
 *
 * @param cuts the times at which the later periods begin; empty if the rows have no times
 */
public record SparseFolds(List<Double> cuts) implements Serializable {
    static final int COUNT = 5;

    static SparseFolds of(Dataset data) {
        IntToDoubleFunction times = data.times();
        double[] sorted = times == null
                ? new double[0]
                : IntStream.range(0, data.size())
                        .mapToDouble(times)
                        .filter(Double::isFinite)
                        .sorted()
                        .toArray();
        return new SparseFolds(IntStream.range(1, sorted.length == 0 ? 0 : COUNT)
                .mapToObj(fold -> sorted[(int) ((long) sorted.length * fold / COUNT)])
                .filter(cut -> cut > sorted[0])
                .toList());
    }

    /** The groups and times are null if the table has none. */
    public int of(
            int row, SparseVector cell, @Nullable IntToDoubleFunction groups, @Nullable IntToDoubleFunction times) {
        double group = groups == null ? Double.NaN : groups.applyAsDouble(row);
        if (groups == null && times != null && !cuts.isEmpty()) {
            return (int)
                    cuts.stream().filter(cut -> times.applyAsDouble(row) >= cut).count();
        }
        double identity =
                Double.isNaN(group) ? 31.0 * Arrays.hashCode(cell.keys()) + Arrays.hashCode(cell.values()) : group;
        return Math.floorMod(Hashes.of(new double[] {identity}), COUNT);
    }
}
