package org.cascade4j.tabular.internal.read;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.internal.text.Times;
import org.jspecify.annotations.Nullable;

/** Finds where a table starts among the first rows of a delimited file or a sheet, and which row names its columns. */
final class HeaderFinder {
    private static final int MAX_ABOVE = 50;
    private static final int ROWS_TO_JUDGE = 40;
    private static final int ROWS_PER_HEADER = 5;

    /**
     * The table's first row.
     *
     * @param index in the sample
     * @param doubtful whether it could as well be the other of a header and a row of data
     */
    record Start(int index, boolean isHeader, boolean doubtful) {}

    private final RowSample sample;
    private final List<List<String>> rows;
    private final ExpectedColumns expected;
    private final Set<String> expectedKeys;

    /** The columns that hold mostly numbers, dates or times, and those of them that hold mostly numbers. */
    private final BitSet valueColumns;

    private final BitSet numberColumns;

    HeaderFinder(RowSample sample, ExpectedColumns expected) {
        this.sample = sample;
        this.expected = expected;
        rows = sample.rows();
        expectedKeys = expected.nameKeys();
        valueColumns = columnsOfMostly(sample, HeaderFinder::isValue);
        numberColumns = columnsOfMostly(sample, Numbers::isNumber);
    }

    /**
     * The header is the row that has the expected names, or else the fullest row above the first that looks like data.
     *
     * @param given whether there is a header, if the user said
     */
    Start find(@Nullable Boolean given) {
        int top = Math.min(rows.size(), MAX_ABOVE);
        int data = IntStream.range(0, top)
                .filter(row -> looksLikeData(rows.get(row)))
                .findFirst()
                .orElse(0);
        if (rows.isEmpty() || Boolean.FALSE.equals(given)) {
            return new Start(data, false, false);
        }
        int header = withMostNames(Math.min(data + 1, top));
        header = header < 0 ? fullest(data) : header;
        if (header >= 0 || given != null) {
            return new Start(header >= 0 ? header : data, true, false);
        }
        List<String> first = rows.get(data);
        List<List<String>> below =
                sample.even().stream().filter(row -> !row.equals(first)).toList();
        if (first.size() != sample.width()) {
            return new Start(data, false, false);
        } else if (valueColumns.isEmpty()) {
            return amongWords(data);
        }
        NumericHeader numeric = new NumericHeader(first, below);
        // A model has said what its names are, so a row of other numbers is data.
        return expected.fromModel()
                ? new Start(data, numeric.isPandasDefault(), false)
                : new Start(data, numeric.isHeader(), numeric.isDoubtful());
    }

    /** In a table of words, names do not recur. Nor does a title of the table's width, so the last such row is the header. */
    private Start amongWords(int first) {
        if (2 * recurringCells(first) >= sample.width()) {
            return new Start(first, false, false);
        }
        List<List<String>> even = sample.even();
        long repetitiveColumns = IntStream.range(0, sample.width())
                .filter(column ->
                        4 * even.stream().map(row -> row.get(column)).distinct().count() <= even.size())
                .count();
        int header = first;
        while (repetitiveColumns > 1
                && header + 1 < Math.min(rows.size(), MAX_ABOVE)
                && RowSample.filled(rows.get(header + 1)) == sample.width()
                && recurringCells(header + 1) == 0) {
            header++;
        }
        return new Start(header, true, false);
    }

    /** A few copies of the whole row do not count, as files that were joined end to end repeat their header. */
    private long recurringCells(int index) {
        List<String> cells = rows.get(index);
        boolean fewCopies = ROWS_PER_HEADER
                        * rows.stream().filter(row -> sameNames(row, cells)).count()
                <= rows.size();
        List<List<String>> below = rows.stream()
                .skip(index + 1L)
                .filter(row -> row.size() == cells.size() && !(fewCopies && sameNames(row, cells)))
                .toList();
        return IntStream.range(0, cells.size())
                .filter(column -> below.stream().anyMatch(row -> row.get(column).equals(cells.get(column))))
                .count();
    }

    /** Whether a row has a header's names, in any order. */
    static boolean sameNames(List<String> row, List<String> header) {
        return row.size() == header.size()
                && row.stream()
                        .map(HeaderFinder::nameKey)
                        .sorted()
                        .toList()
                        .equals(header.stream()
                                .map(HeaderFinder::nameKey)
                                .sorted()
                                .toList());
    }

    /** A file that was joined to another keeps its byte-order mark. */
    static String nameKey(String cell) {
        return Texts.nameKey(cell.replace("\uFEFF", "").replace("\"", ""));
    }

    /** Judged toward the end of the sample, away from any titles. */
    private static BitSet columnsOfMostly(RowSample sample, Predicate<String> test) {
        List<List<String>> even = sample.even();
        List<List<String>> body = even.subList(Math.max(even.size() / 2, even.size() - ROWS_TO_JUDGE), even.size());
        BitSet columns = new BitSet();
        for (int column = 0; column < sample.width(); column++) {
            int lead = 0;
            for (List<String> row : body) {
                lead += test.test(row.get(column)) ? 1 : Missing.DEFAULT.includes(row.get(column)) ? 0 : -1;
            }
            columns.set(column, lead > 0);
        }
        return columns;
    }

    private static boolean isValue(String cell) {
        return Numbers.isAmount(cell) || Dates.isDate(cell) || Times.isTime(cell);
    }

    /** A date, a time, 50% or 65+ above bare numbers is their name. */
    private boolean fitsColumn(String cell, int column) {
        if (!numberColumns.get(column)) {
            return isValue(cell);
        }
        Numbers.Measure measure = Numbers.measure(cell);
        return Numbers.isNumber(measure.number())
                && measure.unit().isEmpty()
                && (measure.side() == 0
                        || rows.stream().filter(row -> row.contains(cell)).count() > 1);
    }

    /** A row of the wrong width counts if it is mostly numbers, so that it is reported rather than taken for a title. */
    private boolean looksLikeData(List<String> row) {
        long filled = RowSample.filled(row);
        if (row.size() != sample.width()) {
            return 2 * filled > sample.width()
                    && 2 * row.stream().filter(Numbers::isNumber).count() > filled;
        }
        long values = valueColumns.stream()
                .filter(column -> fitsColumn(row.get(column), column))
                .count();
        long words = valueColumns.stream()
                        .filter(column -> !Missing.DEFAULT.includes(row.get(column)))
                        .count()
                - values;
        boolean gapsOrValues = words == 0 && 2 * filled > sample.width();
        return gapsOrValues
                || (values > words && (2 * filled > sample.width() || values == filled || isValue(row.get(0))));
    }

    private int withMostNames(int end) {
        int best = -1;
        long max = 0;
        for (int row = 0; row < end; row++) {
            long found = expectedNamesIn(rows.get(row));
            if (found > 0 && found >= max && couldName(rows.get(row))) {
                best = row;
                max = found;
            }
        }
        return best;
    }

    /** Data may happen to hold a name that is a number, and the user's small numbers are positions. */
    private long expectedNamesIn(List<String> cells) {
        List<String> found = cells.stream()
                .map(Texts::nameKey)
                .distinct()
                .filter(expectedKeys::contains)
                .toList();
        boolean numbersCount = expected.fromModel()
                ? 2L * found.size() > RowSample.filled(cells)
                        && cells.stream().distinct().count() == cells.size()
                : found.stream().anyMatch(name -> Numbers.parse(name, '.') > cells.size());
        return found.stream()
                .filter(name -> numbersCount || !Numbers.isNumber(name))
                .count();
    }

    private int fullest(int end) {
        int best = -1;
        long max = sample.width() / 2;
        for (int row = 0; row < end; row++) {
            long distinct = RowSample.filled(rows.get(row).stream().distinct().toList());
            if (distinct > max && couldName(rows.get(row))) {
                best = row;
                max = distinct;
            }
        }
        // Among words the header itself looks like data, so a row of few names above that is a title.
        return best < 0
                        && end > 0
                        && !valueColumns.isEmpty()
                        && rows.get(end - 1).size() == sample.width()
                ? end - 1
                : best;
    }

    private boolean couldName(List<String> cells) {
        return RowSample.filled(cells) > 1
                ? 2 * cells.size() > sample.width()
                : sample.width() <= 2 && cells.size() == sample.width();
    }

    /** The names in a header. NumPy writes "# " before one, and R leaves its column of row names without a name. */
    List<String> names(List<String> header) {
        List<String> names = new ArrayList<>(header);
        if (names.get(0).equals("#") && names.size() > sample.width()) {
            names.remove(0);
        }
        names.set(0, names.get(0).replaceFirst("^# +(?!of )", ""));
        boolean lastIsUsed =
                sample.even().stream().anyMatch(row -> !row.get(row.size() - 1).isEmpty());
        if (names.size() == sample.width() - 1 && lastIsUsed && startsWithRowNames()) {
            names.add(0, "");
        }
        return names;
    }

    private boolean startsWithRowNames() {
        List<String> firsts = sample.even().stream().map(row -> row.get(0)).toList();
        return firsts.stream().distinct().count() == firsts.size()
                && (firsts.get(0).equals("1") || firsts.stream().noneMatch(Numbers::isNumber));
    }
}
