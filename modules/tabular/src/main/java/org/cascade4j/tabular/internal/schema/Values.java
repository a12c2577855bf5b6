package org.cascade4j.tabular.internal.schema;

import java.util.Arrays;
import java.util.Set;
import java.util.function.Supplier;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.table.BadRows;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;

/** A column's cells read as numbers, as booleans (0 and 1) or as dates (days since 1970). */
public final class Values {
    private static final Set<String> TRUE = Set.of("true", "yes", "t", "y");
    private static final Set<String> FALSE = Set.of("false", "no", "f", "n");

    /** What a cell that is not of the kind reads as. Nothing else is infinite. */
    private static final double BAD = Double.POSITIVE_INFINITY;

    private final Column column;
    private final ColumnKind kind;
    private final String unit;
    private final double[] ofWord;

    /** Numbers may have this unit beside them. */
    public Values(Column column, ColumnKind kind, String unit) {
        this.column = column;
        this.kind = kind;
        this.unit = unit;
        ofWord = column.words().stream().mapToDouble(this::read).toArray();
    }

    private double read(String word) {
        Numbers.Measure measure = Numbers.measure(word);
        boolean inUnit = !unit.isEmpty() && measure.unit().equalsIgnoreCase(unit);
        double number = Numbers.parse(
                inUnit ? measure.number() : word, column.spelling().mark());
        if (!Double.isNaN(number)) {
            return column.missing().includes(number) ? Double.NaN : inUnit ? number : read(number);
        } else if (kind == ColumnKind.BOOLEAN) {
            String key = Texts.key(word);
            return TRUE.contains(key) ? 1 : FALSE.contains(key) ? 0 : BAD;
        }
        double days =
                kind == ColumnKind.DATE ? Dates.parse(word, column.spelling().order()) : Double.NaN;
        return Double.isNaN(days) ? BAD : days;
    }

    /** A bare number in a column of percentages could be either 45 or 0.45. */
    private double read(double number) {
        if (kind == ColumnKind.DATE) {
            double days = Dates.ofDigits(number);
            return Double.isNaN(days) ? BAD : days;
        }
        boolean fits = kind == ColumnKind.BOOLEAN ? number == 0 || number == 1 : !unit.equals("%") || number == 0;
        return fits ? number : BAD;
    }

    /** NaN if the cell is missing, and infinite if it is bad. */
    public double get(int row) {
        double number = column.number(row);
        if (!Double.isNaN(number)) {
            return kind == ColumnKind.NUMBER && unit.isEmpty() ? number : read(number);
        }
        int word = column.word(row);
        return word == Column.NO_WORD ? Double.NaN : ofWord[word];
    }

    /** Whether every one of the column's words is of the kind. */
    private boolean readsEveryWord() {
        return Arrays.stream(ofWord).noneMatch(Double::isInfinite);
    }

    /** Adds the rows whose cell is not of the kind. The advice ends the message of a cell that is simply wrong. */
    public void check(Table table, BadRows bad, String advice) {
        if (kind == ColumnKind.NUMBER && unit.isEmpty() && readsEveryWord()) {
            return;
        }
        for (int index = 0; index < table.size(); index++) {
            int row = index;
            if (Double.isInfinite(get(row))) {
                String cell = column.text(row);
                Supplier<String> problem = () -> table.where(row, column) + " " + whyBad(cell, advice);
                if (isAmbiguous(cell)) {
                    throw new InvalidInputException(problem.get());
                }
                bad.add(row, problem);
            }
        }
    }

    /** Skipping such cells would drop a share of good rows, so they always stop the run. */
    private boolean isAmbiguous(String cell) {
        return kind == ColumnKind.DATE
                ? column.spelling().order() == null && Dates.isDate(cell)
                : column.spelling().mark() == Numbers.UNKNOWN
                        && Numbers.isAmbiguous(Numbers.measure(cell).number());
    }

    private String whyBad(String cell, String advice) {
        String key = Texts.key(cell);
        if (isAmbiguous(cell)) {
            return kind == ColumnKind.DATE
                    ? "could have the day or the month first; give --date-order dmy or mdy"
                    : "could have a decimal mark or separate thousands; give --decimal point or comma";
        } else if (kind == ColumnKind.DATE) {
            return Dates.isDate(cell)
                    ? "has its day and month the other way round from the column's other dates"
                    : "is not a date such as 2024-01-31" + advice;
        } else if (kind == ColumnKind.BOOLEAN) {
            return "is not true or false" + advice;
        } else if (key.matches("[-+]?(inf|infinity|∞)") || Double.isInfinite(Numbers.parse(cell, '.'))) {
            return "is not finite";
        } else if (Numbers.isNumber(cell)) {
            return unit.equals("%")
                    ? "lacks the % of the column's other values"
                    : "has another decimal mark than the rest; --decimal says which is meant";
        }
        return "is not a number" + (unit.isEmpty() ? "" : " in " + Names.printable(unit)) + advice;
    }

    /** Whether the text spells true or false. */
    public static boolean isBoolean(String text) {
        String key = Texts.key(text);
        return TRUE.contains(key) || FALSE.contains(key);
    }
}
