package org.cascade4j.tabular.internal.schema;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.cascade4j.tabular.internal.table.Column;

/** A column that the network sees, as one or more inputs. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "encoding")
@JsonSubTypes({
    @JsonSubTypes.Type(value = NumericColumn.class, name = "quantity"),
    @JsonSubTypes.Type(value = CategoricalColumn.class, name = "one_hot")
})
public sealed interface InputColumn permits NumericColumn, CategoricalColumn {
    /** Writes one row's inputs, from {@code at} on. Safe for several threads. */
    interface Encoder {
        void encode(int row, double[] inputs, int at);
    }

    String name();

    /** The number of inputs. */
    int width();

    /** A name for each input. */
    List<String> inputNames();

    /** What it is and how it is encoded, in a few words. */
    String describe();

    /** Reads a table's column, and tells {@code findings} of the cells that it cannot use. */
    Encoder bind(Column column, CellProblems findings);
}
