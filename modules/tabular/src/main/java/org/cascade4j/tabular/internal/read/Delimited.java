package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Spelling;
import org.cascade4j.tabular.internal.text.Texts;

/** Delimited text as people save it, with what stands above, below and beside the table passed over. */
final class Delimited implements Records {
    private static final Set<String> TOTALS =
            Set.of("total", "totals", "total:", "grand total", "sum", "summe", "gesamt");
    private static final int LONGEST_TOTAL = "grand total".length();
    private static final int CELLS_FOR_MARK = 200;

    private final String name;
    private final Fields fields;
    private final Consumer<String> warn;
    private final Layout layout;
    private final List<List<String>> body;
    private final char usualMark;
    private final Row ahead = new Row();
    private boolean hasAhead;
    private boolean totalsAreData;

    Delimited(String name, Text text, ReadOptions options, Collection<String> expected, Consumer<String> warn)
            throws IOException {
        this.name = name;
        this.warn = warn;
        Sample sample = Sample.of(text.head(), options.delimiter());
        Heading heading = Heading.of(sample, options.header(), expected);
        int start = heading.above() + (heading.header().isEmpty() ? 0 : 1);
        body = sample.rows().subList(start, sample.rows().size());
        layout = layout(heading.header(), sample.width());
        fields = new Fields(name, text, sample.delimiter(), sample.padded());
        // A sample with no rows hides a fault in the first, which this reports.
        for (int row = 0; row < (sample.rows().isEmpty() ? 1 : start); row++) {
            fields.next(ahead);
        }
        if (heading.above() > 0) {
            warn.accept(name + ": passed over " + Texts.count(heading.above(), "line") + " above the table, from "
                    + Names.quote(sample.rows().get(0).get(0)));
        }
        usualMark = options.decimal() != Numbers.UNKNOWN ? options.decimal() : usualMark(sample.delimiter());
    }

    /** Columns at the end with neither a name nor a value are no part of the table. */
    private Layout layout(List<String> header, int usualWidth) {
        int width = header.isEmpty() ? usualWidth : header.size();
        while (width > 1
                && (header.isEmpty() || header.get(width - 1).isEmpty())
                && cells(width - 1).findAny().isEmpty()) {
            width--;
        }
        return header.isEmpty()
                ? Layout.unnamed(Format.CSV, width)
                : new Layout(
                        Format.CSV,
                        Layout.distinct(header.subList(0, width), name, warn),
                        true,
                        Map.of(),
                        List.of(),
                        null);
    }

    private Stream<String> cells(int column) {
        return body.stream()
                .filter(row -> column < row.size())
                .map(row -> row.get(column))
                .filter(cell -> !cell.isEmpty());
    }

    /** The mark for columns that do not show their own. Where commas or spaces separate, it is a point unless shown. */
    private char usualMark(char delimiter) {
        char shown = mostShown(IntStream.range(0, layout.names().size()).mapToObj(this::markOf));
        if (shown != Numbers.UNKNOWN || (delimiter != ',' && delimiter != ' ')) {
            return shown;
        }
        body.stream()
                .flatMap(List::stream)
                .filter(cell -> cell.contains(",")
                        && Numbers.isAmbiguous(Numbers.measure(cell).number()))
                .findFirst()
                .ifPresent(cell -> warn.accept(name + ": the comma in " + Names.quote(cell)
                        + " is taken to separate thousands; if it is a decimal comma, give --decimal comma"));
        return '.';
    }

    /** Text with a number here and there, such as 3.1 among names, says nothing of how the file spells numbers. */
    private char markOf(int column) {
        List<String> numbers = cells(column)
                .limit(CELLS_FOR_MARK)
                .map(cell -> Numbers.measure(cell).number())
                .toList();
        return 2 * numbers.stream().filter(Numbers::isNumber).count() < numbers.size()
                ? Numbers.UNKNOWN
                : mostShown(numbers.stream().map(Numbers::markOf));
    }

    private static char mostShown(Stream<Character> marks) {
        int lead =
                marks.mapToInt(mark -> mark == '.' ? 1 : mark == ',' ? -1 : 0).sum();
        return lead == 0 ? Numbers.UNKNOWN : lead > 0 ? '.' : ',';
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public Spelling spelling(int column, ReadOptions options) {
        char own = options.decimal() != Numbers.UNKNOWN ? options.decimal() : markOf(column);
        return new Spelling(own == Numbers.UNKNOWN ? usualMark : own, options.dateOrder());
    }

    @Override
    public boolean next(Row row) throws IOException {
        if (hasAhead) {
            row.set(ahead.line(), ahead.cells());
            hasAhead = false;
        } else if (!fields.next(row)) {
            return false;
        }
        if (isFooter(row)) {
            hasAhead = fields.next(ahead);
            if (!hasAhead) {
                warn.accept(name + ": passed over line " + row.line() + ", " + Names.quote(row.text(row.firstFilled()))
                        + ", below the table");
                return false;
            }
            totalsAreData = true;
        }
        int width = layout.names().size();
        int used = row.size();
        while (used > width && row.isBlank(used - 1)) {
            used--;
        }
        if (used != width) {
            row.requireWidth(width);
        }
        return true;
    }

    /** Whether the row is no data if it turns out to be the last: a row of totals, or the end of a code block. */
    private boolean isFooter(Row row) {
        int first = row.firstFilled();
        if (!row.startsWithWord(first)) {
            return false;
        }
        String text = row.text(first);
        return text.equals("```")
                || (!totalsAreData && text.length() <= LONGEST_TOTAL && TOTALS.contains(text.toLowerCase(Locale.ROOT)));
    }
}
