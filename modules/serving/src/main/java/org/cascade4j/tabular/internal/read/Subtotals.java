package org.cascade4j.tabular.internal.read;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.internal.util.Names;

/** Tells the rows that total the rows above them, such as "east Total", from records that merely have such a label. */
final class Subtotals {
    private static final List<String> ENDINGS = List.of("total", "totals", "ergebnis", "summe");
    private static final Pattern LABEL =
            Pattern.compile("(?is)(?:(.+) )?((?:sub-?)?totals?|(?:gesamt|teil)?ergebnis|(?:zwischen)?summe)");

    /** With this many such labels among its records, a table is not searched further. */
    private static final int MAX_LEVELS = 100;

    /** A file shows rounded numbers. */
    private static final double TOLERANCE = 1e-4;

    private final Predicate<String> isKnownLevel;
    private final Set<String> levels = new HashSet<>();

    /** The columns that have a value in each of the first records. */
    private final BitSet alwaysFilled = new BitSet();

    /** Of the records since the last subtotal, and of all. */
    private final double[] groupSums;

    private final double[] sums;
    private final Row previous = new Row();
    private long groupSize;
    private boolean sawAllRows = true;
    private long found;
    private String first = "";

    Subtotals(int width, List<Row> firstRows, Predicate<String> isKnownLevel) {
        this.isKnownLevel = isKnownLevel;
        groupSums = new double[width];
        sums = new double[width];
        List<Row> records = firstRows.stream().filter(row -> labelCell(row) < 0).toList();
        for (int column = 0; column < width; column++) {
            int cell = column;
            alwaysFilled.set(cell, records.stream().allMatch(row -> cell < row.size() && !row.isBlank(cell)));
        }
    }

    /** Whether a row has to be given to {@link #isSubtotal}. Safe for several threads. */
    boolean mayBeSubtotal(Row row) {
        return labelCell(row) >= 0;
    }

    /** The label is in the first filled cell or the next. */
    private int labelCell(Row row) {
        int start = row.firstFilled();
        for (int cell = start; levels.size() < MAX_LEVELS && cell < Math.min(start + 2, row.size()); cell++) {
            if (row.isText(cell)
                    && hasEnding(row, cell)
                    && LABEL.matcher(row.text(cell)).matches()
                    && !levels.contains(row.text(cell))) {
                return cell;
            }
        }
        return -1;
    }

    private static boolean hasEnding(Row row, int cell) {
        for (int i = 0; i < ENDINGS.size(); i++) {
            if (row.endsWithLetters(cell, ENDINGS.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Notes that some records were read without being shown here. */
    void missedRows() {
        sawAllRows = false;
        previous.start(0);
    }

    /** Takes the next row. It is a subtotal if its numbers add up, or if it names its group and leaves cells blank. */
    boolean isSubtotal(Row row) {
        int cell = labelCell(row);
        if (cell >= 0
                && !isKnownLevel.test(row.text(cell))
                && (addsUp(row) || (namesGroup(row, cell) && leavesBlank(row)))) {
            first = found++ == 0 ? row.line() + ", " + Names.quote(row.text(cell)) : first;
            Arrays.fill(groupSums, 0);
            groupSize = 0;
            return true;
        } else if (cell >= 0) {
            levels.add(row.text(cell));
        }
        for (int column = 0; column < Math.min(sums.length, row.size()); column++) {
            double number = row.number(column);
            groupSums[column] += Double.isNaN(number) ? 0 : number;
            sums[column] += Double.isNaN(number) ? 0 : number;
        }
        groupSize++;
        previous.copy(row, 0);
        return false;
    }

    private boolean addsUp(Row row) {
        return found > 0
                ? matches(row, groupSums) || matches(row, sums)
                : sawAllRows && groupSize > 1 && matches(row, sums);
    }

    private static boolean matches(Row row, double[] totals) {
        int[] numbers = IntStream.range(0, Math.min(totals.length, row.size()))
                .filter(cell -> !Double.isNaN(row.number(cell)))
                .toArray();
        return Arrays.stream(numbers).anyMatch(cell -> totals[cell] != 0)
                && Arrays.stream(numbers)
                        .allMatch(cell ->
                                Math.abs(row.number(cell) - totals[cell]) <= TOLERANCE * Math.abs(totals[cell]));
    }

    /** A pivot table names a group only in its first row, so a blank above the label also serves. */
    private boolean namesGroup(Row row, int cell) {
        Matcher label = LABEL.matcher(row.text(cell));
        String group = label.matches() ? label.group(1) : null;
        if (found > 0 || group == null) {
            return found > 0 || row.text(cell).regionMatches(true, 0, "sub", 0, 3);
        }
        return cell >= previous.size()
                || previous.isBlank(cell)
                || previous.text(cell).equalsIgnoreCase(group);
    }

    private boolean leavesBlank(Row row) {
        return alwaysFilled.stream().anyMatch(cell -> cell >= row.size() || row.isBlank(cell));
    }

    long found() {
        return found;
    }

    /** The number and the label of the first. */
    String first() {
        return first;
    }
}
