package org.cascade4j.tabular.internal.read;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * Where a delimited file's table starts.
 *
 * @param above rows that are not blank before the header or, without one, before the data
 * @param header the columns' names as written; empty if there are none
 */
record Heading(int above, List<String> header) {
    private static final int MAX_ABOVE = 50;
    private static final int ROWS_TO_JUDGE = 40;
    private static final Missing MISSING = new Missing(List.of());

    /**
     * Finds the header: the row that has the expected names, or else the fullest row above the first that looks like data.
     *
     * @param given whether there is a header, if the user said
     */
    static Heading of(Sample sample, @Nullable Boolean given, Collection<String> expected) {
        List<List<String>> rows = sample.rows();
        if (rows.isEmpty()) {
            return new Heading(0, List.of());
        }
        BitSet numeric = numericColumns(sample);
        int top = Math.min(rows.size(), MAX_ABOVE);
        int data = IntStream.range(0, top)
                .filter(row -> looksLikeData(rows.get(row), sample, numeric))
                .findFirst()
                .orElse(0);
        if (Boolean.FALSE.equals(given)) {
            return new Heading(data, List.of());
        }
        int header = named(sample, Math.min(data + 1, top), expected);
        if (header < 0) {
            header = fullest(sample, data);
        }
        if (header < 0 && (given != null || isHeaderAfterAll(sample, data, numeric))) {
            header = data;
        }
        return header < 0 ? new Heading(data, List.of()) : new Heading(header, names(rows.get(header), sample));
    }

    /** The columns that hold mostly numbers or dates, toward the end of the sample. */
    private static BitSet numericColumns(Sample sample) {
        List<List<String>> even = sample.even();
        List<List<String>> body = even.subList(Math.max(even.size() / 2, even.size() - ROWS_TO_JUDGE), even.size());
        BitSet numeric = new BitSet();
        for (int column = 0; column < sample.width(); column++) {
            int lead = 0;
            for (List<String> row : body) {
                lead += isValue(row.get(column)) ? 1 : MISSING.includes(row.get(column)) ? 0 : -1;
            }
            numeric.set(column, lead > 0);
        }
        return numeric;
    }

    private static boolean isValue(String cell) {
        return Numbers.isNumber(Numbers.measure(cell).number()) || Dates.isDate(cell);
    }

    /** A row of the wrong width counts if it is mostly numbers, so that it is reported rather than taken for a title. */
    private static boolean looksLikeData(List<String> row, Sample sample, BitSet numeric) {
        long filled = filled(row);
        if (row.size() != sample.width()) {
            return 2 * filled > sample.width()
                    && 2 * row.stream().filter(Numbers::isNumber).count() > filled;
        }
        long values =
                numeric.stream().filter(column -> isValue(row.get(column))).count();
        long words = numeric.stream()
                        .filter(column -> !MISSING.includes(row.get(column)))
                        .count()
                - values;
        boolean gapsOrValues = words == 0 && 2 * filled > sample.width();
        return gapsOrValues
                || (values > words && (2 * filled > sample.width() || values == filled || isValue(row.get(0))));
    }

    /** The row with the most expected names, if it is not just data that happens to spell one of them. */
    private static int named(Sample sample, int end, Collection<String> expected) {
        Set<String> keys = expected.stream()
                .filter(name -> !Numbers.isNumber(name))
                .map(Texts::nameKey)
                .collect(Collectors.toSet());
        int best = -1;
        long max = 0;
        for (int row = 0; row < end; row++) {
            List<String> cells = sample.rows().get(row);
            long found = cells.stream()
                    .map(Texts::nameKey)
                    .distinct()
                    .filter(keys::contains)
                    .count();
            if (found > 0 && found >= max && couldName(cells, sample)) {
                best = row;
                max = found;
            }
        }
        return best;
    }

    private static int fullest(Sample sample, int end) {
        int best = -1;
        long max = sample.width() / 2;
        for (int row = 0; row < end; row++) {
            List<String> cells = sample.rows().get(row);
            long distinct = filled(cells.stream().distinct().toList());
            if (distinct > max && couldName(cells, sample)) {
                best = row;
                max = distinct;
            }
        }
        return best < 0 && end > 0 && sample.rows().get(end - 1).size() == sample.width() ? end - 1 : best;
    }

    private static boolean couldName(List<String> cells, Sample sample) {
        return filled(cells) > 1
                ? 2 * cells.size() > sample.width()
                : sample.width() <= 2 && cells.size() == sample.width();
    }

    /** Names that are words over columns of words, which then never recur; or the 0, 1, 2 that pandas writes. */
    private static boolean isHeaderAfterAll(Sample sample, int index, BitSet numeric) {
        List<String> first = sample.rows().get(index);
        List<List<String>> below =
                sample.even().stream().filter(row -> row != first).toList();
        if (first.size() != sample.width()) {
            return false;
        } else if (!numeric.isEmpty()) {
            List<String> numbers = first.stream().filter(Numbers::isNumber).toList();
            return numbers.size() > 2
                    && !below.isEmpty()
                    && IntStream.range(0, numbers.size())
                            .allMatch(i -> numbers.get(i).equals(Integer.toString(i)))
                    && below.stream().flatMap(List::stream).anyMatch(cell -> cell.contains("."));
        }
        long recurring = IntStream.range(0, first.size())
                .filter(column -> below.stream().anyMatch(row -> row.get(column).equals(first.get(column))))
                .count();
        return 2 * recurring < first.size();
    }

    private static long filled(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** NumPy writes "# " before a header, and R leaves its column of row names without a name. */
    private static List<String> names(List<String> cells, Sample sample) {
        List<String> names = new ArrayList<>(cells);
        if (names.get(0).equals("#") && names.size() > sample.width()) {
            names.remove(0);
        }
        names.set(0, names.get(0).replaceFirst("^# +(?!of )", ""));
        boolean lastIsUsed =
                sample.even().stream().anyMatch(row -> !row.get(row.size() - 1).isEmpty());
        if (names.size() == sample.width() - 1 && lastIsUsed && startsWithRowNames(sample)) {
            names.add(0, "");
        }
        return names;
    }

    private static boolean startsWithRowNames(Sample sample) {
        List<String> firsts = sample.even().stream().map(row -> row.get(0)).toList();
        return firsts.stream().distinct().count() == firsts.size()
                && (firsts.get(0).equals("1") || firsts.stream().noneMatch(Numbers::isNumber));
    }
}
