package org.cascade4j.tabular.internal.table;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.tabular.internal.read.ColumnChunk;
import org.cascade4j.tabular.internal.read.ZoneDetector;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.source.DateOrder;
import org.cascade4j.tabular.source.DecimalMark;
import org.jspecify.annotations.Nullable;

/** The format of one column while it is read. The first cell that shows a decimal mark or a date order settles it. */
final class ColumnFormatDetector {
    private static final int DATES_TO_JUDGE = 1000;
    private static final int WORDS_TO_SHOW_DATES = 20;

    private final TableFormatDetector table;
    private final String name;
    private final CellFormat expected;
    private @Nullable Integer centuryStart;
    private @Nullable ZoneId zone;
    private boolean fractions;

    /** Null once the zone is settled. */
    private @Nullable ZoneDetector zones;

    private char mark;
    private @Nullable DateOrder order;
    private @Nullable DateOrder shownOrder;

    /** The cell for which the expected mark had to be assumed. */
    private @Nullable String ambiguousCell;

    /**
     * Starts from what is settled before the rows are read.
     *
     * @param expected a model's zone, the date pattern, and the mark for a cell that could have either while none is settled
     * @param centuryStart null if the column's own dates are to settle it
     * @param knowsZone whether the expected zone holds, whatever the column's own dates show
     */
    ColumnFormatDetector(
            TableFormatDetector table,
            String name,
            CellFormat expected,
            char mark,
            @Nullable DateOrder order,
            @Nullable Integer centuryStart,
            boolean knowsZone) {
        this.table = table;
        this.centuryStart = centuryStart;
        this.name = name;
        this.expected = expected;
        this.mark = mark;
        this.order = order;
        zone = expected.zone();
        zones = knowsZone ? null : new ZoneDetector();
        fractions = expected.fractions();
    }

    /** The days of a typed date that has no zone. It cannot wait for the other cells, so an unsettled zone stays UTC. */
    double inZone(double clockDays) {
        zones = null;
        return Dates.inZone(clockDays, expected);
    }

    /** Takes in what a chunk's typed cells show. */
    void observe(ColumnChunk chunk) {
        fractions |= chunk.hasPercentages();
        ZoneDetector shown = chunk.zones();
        if (zones != null && shown != null) {
            zones.addAll(shown);
        }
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

    /** Settles the century of two-digit years and the zone from all the column's cells, if nothing else has. */
    void finish(List<String> words) {
        if (centuryStart != null && zones == null) {
            return;
        }
        CellFormat format = get().withDateOrder(order == null ? DateOrder.DMY : order);
        List<String> dates = sampleIfDates(words);
        if (centuryStart == null && !dates.isEmpty()) {
            centuryStart = Dates.centuryStart(dates, format);
        }
        if (zones != null) {
            for (String date : dates) {
                double days = Dates.parse(date, format);
                ZoneOffset offset = Double.isNaN(days) || !Dates.isDate(date) ? null : Dates.offsetOf(date);
                if (offset != null) {
                    zones.add(days, offset);
                }
            }
            zone = zones.zone();
            zones = null;
        }
    }

    private List<String> sampleIfDates(List<String> words) {
        int stride = words.size() / DATES_TO_JUDGE + 1;
        boolean areDates = words.stream()
                .limit(WORDS_TO_SHOW_DATES)
                .anyMatch(word -> Dates.isDate(word) || !Double.isNaN(Dates.parse(word, get())));
        return IntStream.iterate(0, i -> areDates && i < words.size(), i -> i + stride)
                .mapToObj(words::get)
                .toList();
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
                centuryStart == null ? expected.centuryStart() : centuryStart,
                zone,
                fractions);
    }
}
