package org.cascade4j.tabular.internal.schema;

import java.util.function.IntToDoubleFunction;

/** Each row's number in one column. */
public interface ParsedColumn extends IntToDoubleFunction {
    /** Writes the numbers of these rows. */
    default void read(int[] rows, double[] into) {
        for (int i = 0; i < rows.length; i++) {
            into[i] = applyAsDouble(rows[i]);
        }
    }
}
