package org.cascade4j.tabular.internal.schema;

import java.util.List;
import java.util.stream.Stream;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.LevelIndex;
import org.cascade4j.tabular.internal.text.Numbers;

/** A column's cells read as the indices of known levels or classes. A missing cell that is not a level is NaN. */
public final class Labels implements ParsedColumn {
    /** The index of a label that is not among the known ones. */
    public static final int UNSEEN = LevelIndex.UNSEEN;

    private final Column column;
    private final LevelIndex known;
    private final int noValue;
    private final double[] ofWord;
    private final double ofBlank;

    /** The level at the index {@code noValue} stands for none. */
    private Labels(Column column, List<String> levels, boolean matchCase, int noValue) {
        this.column = column;
        this.noValue = noValue;
        known = new LevelIndex(levels, matchCase);
        char mark = Numbers.character(column.spelling().decimalMark());
        ofWord = column.words().stream()
                .mapToDouble(word -> orMissing(known.of(word, mark, column.missing()), word))
                .toArray();
        ofBlank = orMissing(known.of("", '.', column.missing()), "");
    }

    static Labels ofLevels(Column column, CategoricalColumn category) {
        return new Labels(
                column,
                category.levels(),
                category.matchCase(),
                category.levels().size());
    }

    static Labels ofClasses(Column column, Target target) {
        List<String> known = Stream.concat(target.classes().stream(), Stream.of(CategoricalColumn.MISSING))
                .toList();
        return new Labels(column, known, target.matchCase(), target.classes().size());
    }

    private double orMissing(int index, String text) {
        return index == noValue || (index == UNSEEN && column.missing().includes(text)) ? Double.NaN : index;
    }

    @Override
    public double applyAsDouble(int row) {
        int word = column.word(row);
        if (word != Column.NO_WORD) {
            return ofWord[word];
        }
        double number = column.number(row);
        if (!Double.isNaN(number)) {
            return known.of(number, column.trailingZeros(row));
        }
        String text = column.text(row);
        return text.isEmpty() ? ofBlank : orMissing(known.of(text, '.', column.missing()), text);
    }

    @Override
    public void read(int[] rows, double[] into) {
        int[] words = column.words(rows);
        for (int i = 0; i < rows.length; i++) {
            into[i] = words[i] == Column.NO_WORD ? applyAsDouble(rows[i]) : ofWord[words[i]];
        }
    }
}
