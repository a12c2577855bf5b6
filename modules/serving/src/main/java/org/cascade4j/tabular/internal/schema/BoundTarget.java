package org.cascade4j.tabular.internal.schema;

import java.util.function.Function;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.table.Column;

/**
 * A target in one table's rows.
 *
 * @param column its column, or the first of several
 * @param values each row's value or class: NaN if it is missing, and {@link Labels#UNSEEN} for an unknown class
 */
public record BoundTarget(Target target, Column column, ParsedColumn values) {
    /** Cells that cannot be used go to the findings. */
    public static BoundTarget of(Target target, Function<String, Column> table, CellProblems findings) {
        return new BoundTarget(
                target, table.apply(target.columns().get(0)), SchemaReader.bind(target, table, findings));
    }

    public boolean isUnseenClass(int row) {
        return !target.classes().isEmpty() && values.applyAsDouble(row) == Labels.UNSEEN;
    }
}
