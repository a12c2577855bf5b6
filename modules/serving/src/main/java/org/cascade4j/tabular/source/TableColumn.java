package org.cascade4j.tabular.source;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column as its source declares it.
 *
 * @param name what the column is called
 * @param kind null if it is to be judged from the cells. {@link ColumnKind#CATEGORY} declares text: its values are exact,
 *     so that {@code NA} is a level and {@code 12} is no amount, though a column of dates or times is still read as such.
 */
public record TableColumn(String name, @Nullable ColumnKind kind) implements Serializable {}
