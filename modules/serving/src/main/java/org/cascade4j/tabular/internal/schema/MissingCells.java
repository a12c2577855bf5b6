package org.cascade4j.tabular.internal.schema;

import java.util.List;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.tabular.internal.text.Missing;

/** The cells that a model takes as no value, for an export that must list them. */
public final class MissingCells {
    private MissingCells() {}

    /** The spellings, in lower case. */
    public static List<String> texts(Schema schema) {
        return new Missing(schema.missing(), schema.notMissing()).keys();
    }

    /** The numbers that the user said stand for no value. */
    public static double[] numbers(Schema schema) {
        return new Missing(schema.missing(), schema.notMissing()).numbers();
    }
}
