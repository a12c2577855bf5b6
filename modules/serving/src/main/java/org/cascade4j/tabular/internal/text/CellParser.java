package org.cascade4j.tabular.internal.text;

import java.util.Set;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.DecimalMark;
import org.jspecify.annotations.Nullable;

/**
 * Reads the cells of a column of numbers, booleans (0 and 1), dates (days since 1970) or times (seconds).
 *
 * @param unit what may stand beside a number; often empty
 */
public record CellParser(ColumnKind kind, String unit, CellFormat spelling, Missing missing) {
    /** What a cell that is not of the kind reads as. Nothing else is infinite. */
    public static final double BAD = Double.POSITIVE_INFINITY;

    private static final Set<String> TRUE = Set.of("true", "yes", "t", "y");
    private static final Set<String> FALSE = Set.of("false", "no", "f", "n");

    /**
     * Reads a Java value that stands alone, as in a map. Text that shows its own decimal mark is read by that one.
     *
     * @return NaN if it is missing, and {@link #BAD} if it is not of the kind
     */
    public double parseValue(@Nullable Object value) {
        if (value instanceof Number given) {
            double number = given.doubleValue();
            if (missing.includes(number) || Double.isInfinite(number)) {
                return Double.isInfinite(number) ? BAD : Double.NaN;
            }
            return kind == ColumnKind.NUMBER ? number : ofNumber(number);
        }
        Temporals.Value time = value == null || value instanceof String ? null : Temporals.of(value);
        if (time != null) {
            boolean isLocal = kind == ColumnKind.DATE && time.zone() == null;
            return time.kind() != kind ? BAD : isLocal ? Dates.inZone(time.number(), spelling) : time.number();
        }
        String text = Temporals.text(value);
        return new CellParser(kind, unit, spellingAlone(text, spelling), missing).parse(text);
    }

    /** The spelling with the decimal mark that the text shows, or else its own, or else a point. */
    static CellFormat spellingAlone(String text, CellFormat spelling) {
        char shown = Numbers.markOf(Numbers.measure(text).number());
        boolean comma = shown == ',' || (shown == Numbers.UNKNOWN && spelling.decimalMark() == DecimalMark.COMMA);
        return spelling.withDecimalMark(comma ? DecimalMark.COMMA : DecimalMark.POINT);
    }

    /** NaN if the cell is missing, and {@link #BAD} if it is not of the kind. */
    public double parse(String text) {
        if (missing.includes(text)) {
            return Double.NaN;
        }
        double value =
                switch (kind) {
                    case DATE -> Dates.parse(text, spelling);
                    case TIME -> Times.parse(text);
                    case BOOLEAN -> truth(text);
                    case NUMBER, CATEGORY, TEXT -> isTrueOrFalse(text) && unit.isEmpty() ? truth(text) : Double.NaN;
                };
        if (!Double.isNaN(value)) {
            return value;
        }
        Numbers.Measure measure = Numbers.measure(text);
        double number = measure.value(Numbers.character(spelling.decimalMark()));
        if (spelling.fractions() && unit.isEmpty() && measure.unit().equals("%") && Double.isFinite(number)) {
            return Numbers.movePoint(number, -2);
        } else if (Double.isNaN(number)
                || !(measure.unit().isEmpty() || measure.unit().equalsIgnoreCase(unit))) {
            return BAD;
        } else if (missing.includes(number)) {
            return Double.NaN;
        }
        return Double.isInfinite(number) ? BAD : measure.unit().isEmpty() ? ofNumber(number) : number;
    }

    /** Reads a bare number. In a column of percentages it could be either 45 or 0.45, so it is bad unless a sheet says which. */
    public double ofNumber(double number) {
        if (kind == ColumnKind.DATE) {
            double days = spelling.datePattern() == null ? Double.NaN : Dates.parse(Numbers.format(number), spelling);
            days = Double.isNaN(days) ? Dates.inZone(Dates.ofDigits(number), spelling) : days;
            return Double.isNaN(days) ? BAD : days;
        } else if (unit.equals("%") && spelling.fractions()) {
            return Numbers.movePoint(number, 2);
        }
        boolean fits = kind == ColumnKind.BOOLEAN ? number == 0 || number == 1 : !unit.equals("%") || number == 0;
        return fits ? number : BAD;
    }

    /** 1 for a spelling of true, 0 for one of false, and otherwise NaN. */
    public static double truth(String text) {
        String key = Texts.key(text);
        return TRUE.contains(key) ? 1 : FALSE.contains(key) ? 0 : Double.NaN;
    }

    /** Whether the text is a Boolean's own, which also serves for the numbers 1 and 0. */
    public static boolean isTrueOrFalse(String text) {
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    }
}
