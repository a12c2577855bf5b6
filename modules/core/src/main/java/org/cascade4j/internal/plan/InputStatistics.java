package org.cascade4j.internal.plan;

import java.util.Collections;
import java.util.List;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.Statistic;

/** The statistics of each input of some rows. */
public record InputStatistics(List<ColumnStatistics> columns) implements Statistic<InputStatistics> {

    /** Of no rows yet. */
    static InputStatistics empty(List<ColumnSpec> specs) {
        return new InputStatistics(
                specs.stream().map(spec -> new ColumnStatistics(spec.levels())).toList());
    }

    /** With every input taken as a number. */
    public static List<ColumnStatistics> ofNumbers(Rows rows) {
        return rows.gather(() -> empty(Collections.nCopies(rows.inputs(), ColumnSpec.NUMBER)))
                .columns();
    }

    @Override
    public void add(int firstRow, Chunk chunk) {
        for (int column = 0; column < columns.size(); column++) {
            columns.get(column).add(chunk.inputColumns()[column], chunk.weights());
        }
    }

    @Override
    public InputStatistics merge(InputStatistics later) {
        for (int column = 0; column < columns.size(); column++) {
            columns.get(column).merge(later.columns.get(column));
        }
        return this;
    }

    @Override
    public int size() {
        return columns.stream().mapToInt(ColumnStatistics::size).max().orElse(0);
    }
}
