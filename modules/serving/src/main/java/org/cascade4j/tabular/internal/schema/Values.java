package org.cascade4j.tabular.internal.schema;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.Hint;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.tabular.internal.table.BadRows;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.CellParser;
import org.cascade4j.tabular.source.ColumnKind;

/** A column's cells read as numbers, as booleans (0 and 1), as dates (days since 1970) or as times (seconds). */
public final class Values implements ParsedColumn {
    /** Reading a date takes microseconds. */
    private static final int WORDS_PER_TASK = 256;

    private final Column column;
    private final CellParser parser;
    private final boolean plain;
    private final double[] ofWord;

    /** Dates that are spelled as numbers are slow to read, and few. */
    private final Map<Double, Double> ofDigits = new HashMap<>();

    /** Numbers may have this unit beside them. */
    public Values(Column column, ColumnKind kind, String unit) {
        this.column = column;
        parser = new CellParser(kind, unit, column.spelling(), column.missing());
        plain = kind == ColumnKind.NUMBER && !unit.equals("%");
        // True and false serve for 1 and 0, but among other numbers they are mistakes.
        boolean refusesTruth = kind == ColumnKind.NUMBER
                && column.words().stream().anyMatch(CellParser::isTrueOrFalse)
                && numbers().anyMatch(number -> number != 0 && number != 1);
        ofWord = new double[column.words().size()];
        Parallel.forRanges(ofWord.length, WORDS_PER_TASK, (from, to) -> {
            for (int index = from; index < to; index++) {
                String word = column.words().get(index);
                ofWord[index] = refusesTruth && CellParser.isTrueOrFalse(word) ? CellParser.BAD : parser.parse(word);
            }
        });
        if (kind == ColumnKind.DATE && column.numberCount() > 0) {
            numbers().forEach(number -> ofDigits.computeIfAbsent(number, parser::ofNumber));
        }
    }

    private DoubleStream numbers() {
        return IntStream.range(0, column.size()).mapToDouble(column::number).filter(number -> !Double.isNaN(number));
    }

    /** Reads text as if it were a cell of the column. */
    public double parse(String text) {
        return parser.parseValue(text);
    }

    /** NaN if the cell is missing, and infinite if it is bad. */
    public double get(int row) {
        double number = column.number(row);
        if (!Double.isNaN(number)) {
            return plain
                    ? number
                    : ofDigits.isEmpty() ? parser.ofNumber(number) : ofDigits.getOrDefault(number, CellParser.BAD);
        }
        int word = column.word(row);
        if (word != Column.NO_WORD) {
            return ofWord[word];
        }
        double temporal = column.temporal(row);
        return Double.isNaN(temporal) || column.temporalKind() == parser.kind() ? temporal : CellParser.BAD;
    }

    @Override
    public double applyAsDouble(int row) {
        return get(row);
    }

    @Override
    public void read(int[] rows, double[] into) {
        boolean asStored = (plain || column.numberCount() == 0) && hasOwnTemporalKind();
        if (!asStored) {
            Arrays.setAll(into, i -> get(rows[i]));
            return;
        }
        column.numbers(rows, into);
        if (ofWord.length > 0) {
            int[] words = column.words(rows);
            for (int i = 0; i < words.length; i++) {
                into[i] = words[i] == Column.NO_WORD ? into[i] : ofWord[words[i]];
            }
        }
    }

    private boolean hasOwnTemporalKind() {
        return column.temporalKind() == null || column.temporalKind() == parser.kind();
    }

    /** Adds the rows whose cell is not of the kind. The hints are for a cell that is simply wrong. */
    void check(Table table, BadRows bad, List<Hint> hints) {
        if ((plain || column.numberCount() == 0)
                && hasOwnTemporalKind()
                && Arrays.stream(ofWord).noneMatch(Double::isInfinite)) {
            return;
        }
        for (int row : ParallelArrays.filter(table.size(), each -> Double.isInfinite(get(each)))) {
            BadCell cell = new BadCell(column.text(row), parser);
            if (cell.isAmbiguous()) {
                throw cell.refusal(table.where(row, column), hints);
            }
            bad.add(row, () -> cell.explain(table.where(row, column), hints));
        }
    }
}
