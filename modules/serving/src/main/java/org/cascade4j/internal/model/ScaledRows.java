package org.cascade4j.internal.model;

import java.util.function.UnaryOperator;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.StretchReader;

/** Rows that a {@link Preprocessor} makes from features as they are read. An engine may read the features, and do that itself. */
public interface ScaledRows extends Rows {
    /** The same rows, with their targets not yet coded. */
    Rows features();

    Preprocessor preprocessor();

    /** What the same preprocessor makes of other rows. */
    ScaledRows withFeatures(Rows others);

    @Override
    default ScaledRows stretch(int[] rows, StretchReader reader) {
        return withFeatures(features().stretch(rows, reader));
    }

    /** Some of the rows, which are scaled rows if these are. */
    static Rows select(Rows rows, UnaryOperator<Rows> selection) {
        return rows instanceof ScaledRows scaled
                ? scaled.withFeatures(selection.apply(scaled.features()))
                : selection.apply(rows);
    }
}
