package org.cascade4j.tabular.internal.schema;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.source.ColumnKind;

/** How many times each row counts. */
public final class RowWeights {
    private RowWeights() {}

    /** The column of the weights that a model was trained with, or -1 if there were none or this table lacks it. */
    public static int find(ColumnIndex header, TrainingProfile profile) {
        return profile.weightColumn() == null ? -1 : header.find(profile.weightColumn());
    }

    /** The weights that the file itself gives, times those of a column unless its index is negative. */
    public static IntToDoubleFunction of(Table table, int index, CellProblems findings) {
        if (index < 0) {
            return table.isWeighted() ? table::weight : row -> 1;
        }
        Values weights = new Values(table.column(index), ColumnKind.NUMBER, "");
        findings.check(weights);
        IntStream.range(0, table.size())
                .filter(row -> !(weights.get(row) >= 0))
                .forEach(row -> findings.bad()
                        .add(
                                row,
                                () -> new Warning(
                                        table.where(row, table.column(index)) + " is not a weight of 0 or more")));
        return row -> weights.get(row) * table.weight(row);
    }
}
