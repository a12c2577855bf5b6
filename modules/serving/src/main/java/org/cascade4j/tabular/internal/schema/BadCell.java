package org.cascade4j.tabular.internal.schema;

import java.util.List;
import org.cascade4j.Hint;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.text.CellParser;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.DateOrder;

/** Says why a cell is not of its column's kind, and which option would settle it. */
record BadCell(String text, CellParser parser) {
    /** Skipping such cells would drop a share of good rows, so they always stop the run. */
    boolean isAmbiguous() {
        return parser.kind() == ColumnKind.DATE
                ? parser.spelling().dateOrder() == null && Dates.isDate(text)
                : parser.spelling().decimalMark() == null
                        && Numbers.isAmbiguous(Numbers.measure(text).number());
    }

    InvalidInputException refusal(String where, List<Hint> hints) {
        Warning why = explain(where, hints);
        return new InvalidInputException(why.problem(), why.hints(), null);
    }

    /** The message starts with where the cell is. The hints are for a cell that is simply wrong. */
    Warning explain(String where, List<Hint> hints) {
        String unit = parser.unit();
        if (parser.kind() == ColumnKind.DATE && Dates.isDate(text)) {
            DateOrder order = parser.spelling().dateOrder();
            String why = order == null
                    ? " could have the day or the month first"
                    : " is no date with the " + (order == DateOrder.DMY ? "day" : "month")
                            + " first, as this column's are";
            return new Warning(where + why).withHint("date-order", "dmy or mdy says which comes first");
        } else if (parser.kind() == ColumnKind.DATE) {
            return new Warning(where + " is not a date such as 2024-01-31", hints)
                    .withHint("date-pattern", "reads other spellings");
        } else if (parser.kind() == ColumnKind.TIME) {
            return new Warning(where + " is not a time or duration such as 14:30", hints);
        } else if (parser.kind() == ColumnKind.BOOLEAN) {
            return new Warning(where + " is not true or false", hints);
        } else if (Texts.key(text).matches("[-+]?(inf|infinity|∞)") || Double.isInfinite(Numbers.parse(text, '.'))) {
            return new Warning(where + " is not finite").withHint("missing", "takes it as no value");
        }
        Numbers.Measure measure = Numbers.measure(text);
        if (!Numbers.isNumber(measure.number())
                || !(measure.unit().isEmpty() || measure.unit().equalsIgnoreCase(unit))) {
            return new Warning(
                    where + " is not a number" + (unit.isEmpty() ? "" : " in " + Names.printable(unit)), hints);
        } else if (unit.equals("%") && measure.unit().isEmpty()) {
            return new Warning(where + " lacks the % of the column's other values");
        }
        String why = isAmbiguous()
                ? " could have a decimal mark or separate thousands"
                : " has another decimal mark than the rest";
        return new Warning(where + why).withHint("decimal", "point or comma says which mark is meant");
    }
}
