package org.cascade4j.internal.data;

import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the user's own units, with one number for each column. A class is its index.
 *
 * @param classes the number of classes of each target; empty for regression
 * @param groups a number for each row; rows with the same one are never split apart. NaN is in no group
 * @param times each row's time, if validation is to be on the latest rows
 */
public record Dataset(
        Rows rows,
        List<ColumnSpec> columns,
        List<Integer> classes,
        @Nullable IntToDoubleFunction groups,
        @Nullable IntToDoubleFunction times) {
    public Dataset {
        columns = List.copyOf(columns);
        classes = List.copyOf(classes);
    }

    public Dataset(Rows rows, List<ColumnSpec> columns, List<Integer> classes) {
        this(rows, columns, classes, null, null);
    }

    /** Rows whose columns are all {@link ColumnSpec#FEATURE}s. */
    public Dataset(Rows rows, List<Integer> classes) {
        this(rows, Collections.nCopies(rows.inputs(), ColumnSpec.FEATURE), classes);
    }

    public int size() {
        return rows.size();
    }

    public Dataset withRows(Rows replacement) {
        return new Dataset(replacement, columns, classes, groups, times);
    }

    /** A view of these rows, in this order. */
    public Dataset select(int[] indices) {
        return select(indices, null);
    }

    /** As {@link #select(int[])}, with other weights, which are given by the index in this dataset. */
    public Dataset select(int[] indices, @Nullable IntToDoubleFunction weights) {
        return new Dataset(
                new SelectedRows(rows, indices, weights),
                columns,
                classes,
                select(groups, indices),
                select(times, indices));
    }

    private static @Nullable IntToDoubleFunction select(@Nullable IntToDoubleFunction values, int[] indices) {
        return values == null ? null : row -> values.applyAsDouble(indices[row]);
    }

    /** The first target of every row. */
    public double[] firstTarget() {
        return rows.targetColumns()[0];
    }
}
