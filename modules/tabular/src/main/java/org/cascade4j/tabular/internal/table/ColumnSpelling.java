package org.cascade4j.tabular.internal.table;

import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.source.DateOrder;
import org.cascade4j.tabular.source.DecimalMark;
import org.cascade4j.tabular.spi.schema.Spelling;
import org.jspecify.annotations.Nullable;

/** The decimal mark and date order of one column while it is read. The first cell that shows either settles it. */
final class ColumnSpelling {
    private final TableSpelling table;
    private final String name;
    private final Spelling expected;
    private char mark;
    private @Nullable DateOrder order;

    /**
     * Starts from what is settled before the rows are read.
     *
     * @param expected the date pattern and century, and the mark for a cell that could have either while none is settled
     */
    ColumnSpelling(TableSpelling table, String name, Spelling expected, char mark, @Nullable DateOrder order) {
        this.table = table;
        this.name = name;
        this.expected = expected;
        this.mark = mark;
        this.order = order;
    }

    void observe(String word) {
        if (mark == Numbers.UNKNOWN) {
            String number = Numbers.measure(word).number();
            mark = Numbers.markOf(number);
            if (expected.decimalMark() != null && Numbers.isAmbiguous(number)) {
                mark = Numbers.character(expected.decimalMark());
                table.assumed(expected.decimalMark(), name, word);
            }
        }
        if (order == null) {
            order = Dates.orderOf(word);
            table.shown(order);
        }
    }

    /** The settled mark, or {@link Numbers#UNKNOWN}. */
    char mark() {
        return mark;
    }

    Spelling get() {
        return new Spelling(
                mark == Numbers.UNKNOWN ? expected.decimalMark() : mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA,
                order == null ? table.commonOrder() : order,
                expected.datePattern(),
                expected.centuryStart());
    }
}
