package org.cascade4j.tabular.internal.schema;

import java.util.List;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.LevelIndex;
import org.cascade4j.tabular.internal.text.Numbers;

/** A column's cells read as the indices of known levels or classes. */
public final class Labels {
    /** The index of a label that is not among the known ones. */
    public static final int UNSEEN = LevelIndex.UNSEEN;

    private final Column column;
    private final LevelIndex known;
    private final int[] ofWord;

    public Labels(Column column, List<String> levels, boolean matchCase) {
        this.column = column;
        known = new LevelIndex(levels, matchCase);
        char mark = Numbers.character(column.spelling().decimalMark());
        ofWord = column.words().stream()
                .mapToInt(word -> known.of(word, mark, column.missing()))
                .toArray();
    }

    /** The index of the row's label among the known ones, or {@link #UNSEEN}. */
    public int index(int row) {
        int word = column.word(row);
        if (word != Column.NO_WORD) {
            return ofWord[word];
        }
        double number = column.number(row);
        return Double.isNaN(number)
                ? known.of(column.text(row), '.', column.missing())
                : known.of(number, column.trailingZeros(row));
    }
}
