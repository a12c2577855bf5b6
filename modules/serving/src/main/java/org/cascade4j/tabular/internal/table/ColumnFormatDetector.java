package org.cascade4j.tabular.internal.table;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.source.DateOrder;
import org.cascade4j.tabular.source.DecimalMark;
import org.jspecify.annotations.Nullable;

/** The decimal mark and date order of one column while it is read. The first cell that shows either settles it. */
final class ColumnFormatDetector {
    private static final int DATES_TO_JUDGE = 1000;
    private static final int WORDS_TO_SHOW_DATES = 20;

    private final TableFormatDetector table;
    private final String name;
    private final CellFormat expected;
    private @Nullable Integer centuryStart;
    private char mark;
    private @Nullable DateOrder order;
    private @Nullable DateOrder shownOrder;

    /** The cell for which the expected mark had to be assumed. */
    private @Nullable String ambiguousCell;

    /**
     * Starts from what is settled before the rows are read.
     *
     * @param expected the date pattern, and the mark for a cell that could have either while none is settled
     * @param centuryStart null if the column's own dates are to settle it
     */
    ColumnFormatDetector(
            TableFormatDetector table,
            String name,
            CellFormat expected,
            char mark,
            @Nullable DateOrder order,
            @Nullable Integer centuryStart) {
        this.table = table;
        this.centuryStart = centuryStart;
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
                ambiguousCell = word;
            }
        }
        if (order == null) {
            order = Dates.orderOf(word);
            shownOrder = order;
        }
    }

    /** Tells the table what the cells have shown. Columns are read side by side, so it comes afterwards, in their order. */
    void report() {
        table.shown(shownOrder);
        if (ambiguousCell != null) {
            table.assumed(requireNonNull(expected.decimalMark()), name, ambiguousCell);
        }
    }

    /** Settles the century of two-digit years from all the column's words, if nothing else has. */
    void finish(List<String> words) {
        if (centuryStart == null
                && words.stream()
                        .limit(WORDS_TO_SHOW_DATES)
                        .anyMatch(word -> Dates.isDate(word) || !Double.isNaN(Dates.parse(word, get())))) {
            int stride = words.size() / DATES_TO_JUDGE + 1;
            centuryStart = Dates.centuryStart(
                    IntStream.iterate(0, i -> i < words.size(), i -> i + stride)
                            .mapToObj(words::get)
                            .toList(),
                    new CellFormat(
                            null,
                            order == null ? DateOrder.DMY : order,
                            expected.datePattern(),
                            expected.centuryStart()));
        }
    }

    /** The settled mark, or {@link Numbers#UNKNOWN}. */
    char mark() {
        return mark;
    }

    CellFormat get() {
        return new CellFormat(
                mark == Numbers.UNKNOWN ? expected.decimalMark() : mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA,
                order == null ? table.commonOrder() : order,
                expected.datePattern(),
                centuryStart == null ? expected.centuryStart() : centuryStart);
    }
}
