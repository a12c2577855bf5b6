package org.cascade4j.tabular.internal.read;

import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/**
 * What a source says of a column.
 *
 * @param kind null if it is to be judged from the cells
 * @param text whether the cells are exact text, so that none is a number and only a blank is missing
 */
public record Declaration(
        @Nullable ColumnKind kind, boolean text, @Nullable String datePattern) {
    public static final Declaration NONE = new Declaration(null, false, null);
    static final Declaration NUMBER = new Declaration(ColumnKind.NUMBER, false, null);
    static final Declaration FREE_TEXT = new Declaration(ColumnKind.TEXT, true, null);
    static final Declaration TEXT = new Declaration(null, true, null);
}
