package org.cascade4j.internal.model.schema;

import java.util.List;
import java.util.Locale;
import org.cascade4j.tabular.source.ColumnKind;

/**
 * A category. A cell is the index of its level, or -1 for one that is not among them. A missing cell is NaN,
 * unless it has a level.
 *
 * @param levels {@link #MISSING} among them stands for a missing cell
 * @param rareLevels how many levels of the training rows are too rare to be listed
 * @param matchCase whether a cell in another letter case is another level
 */
public record CategoricalColumn(
        String name, List<String> levels, int rareLevels, boolean matchCase, CellFormat spelling)
        implements InputColumn {
    /** The level of a missing cell. */
    public static final String MISSING = "";

    public CategoricalColumn {
        levels = List.copyOf(levels);
    }

    @Override
    public ColumnKind kind() {
        return ColumnKind.CATEGORY;
    }

    @Override
    public String describe() {
        boolean gaps = levels.contains(MISSING);
        int count = levels.size() - (gaps ? 1 : 0);
        return String.format(Locale.ROOT, "category, %,d level%s", count, count == 1 ? "" : "s")
                + (rareLevels == 0 ? "" : String.format(Locale.ROOT, " and %,d rare", rareLevels))
                + (gaps ? ", sometimes missing" : "");
    }
}
