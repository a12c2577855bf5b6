package org.cascade4j.export.internal.code;

import java.util.Map;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.tabular.source.ColumnKind;

/** What the numbers of a column count. */
public final class Units {
    private Units() {}

    /** Words that follow "in"; empty for a plain number. */
    public static String of(NumericColumn column, String ofDates) {
        return Map.of(
                        ColumnKind.DATE,
                        ofDates,
                        ColumnKind.TIME,
                        "seconds",
                        ColumnKind.BOOLEAN,
                        "1 for true and 0 for false")
                .getOrDefault(column.kind(), column.unit());
    }
}
