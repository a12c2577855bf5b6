package org.cascade4j.internal.model.schema;

import java.io.Serializable;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.tabular.source.ColumnKind;

/** A column that the model reads. Each of its cells reaches the preprocessor as one number, or as several if it is sparse. */
public sealed interface InputColumn extends Serializable permits NumericColumn, CategoricalColumn, SparseColumn {
    String name();

    ColumnKind kind();

    CellFormat spelling();

    /** The way that the prediction must follow it. */
    default Direction direction() {
        return Direction.FREE;
    }

    /** What it is, in a few words. */
    String describe();
}
