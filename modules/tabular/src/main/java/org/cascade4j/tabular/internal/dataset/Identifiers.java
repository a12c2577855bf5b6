package org.cascade4j.tabular.internal.dataset;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.schema.ColumnRules;
import org.cascade4j.tabular.internal.schema.Levels;
import org.cascade4j.tabular.internal.schema.Values;

/** Tells the columns that only name or number their rows, and free text. */
final class Identifiers {
    private static final Pattern ID_NAME = Pattern.compile(
            "(?i:(.*[ _.-])?(id|key|index|idx|no\\.?|nr\\.?|#)|id[ _.-].*|row|unnamed: 0)|.*[a-z](Id|ID)");
    private static final Pattern TIME_NAME =
            Pattern.compile("(?i)(.*[ _.-])?(year|yr|quarter|month|week|day|hour|time|period|age)s?([ _.-].*)?");
    private static final Pattern PANDAS_INDEX_NAME = Pattern.compile("Unnamed: \\d+(\\.\\d+)?");
    private static final int MIN_IDS = 20;
    private static final int FEW_LEVELS = 10;

    private Identifiers() {}

    /** Whether whole numbers are an unnamed index, count the table's rows, or are named like an ID and hardly repeat. */
    static boolean areIds(Layout layout, String name, Values values, int[] train, ColumnRules rules) {
        boolean current = rules == ColumnRules.CURRENT;
        boolean unnamedFirst = layout.named()
                && name.equals(Layout.nameAt(0))
                && !layout.names().contains(Layout.nameAt(1));
        if (current && (unnamedFirst || PANDAS_INDEX_NAME.matcher(name).matches())) {
            return true;
        } else if (train.length < MIN_IDS) {
            return false;
        }
        double first = values.get(train[0]) - train[0];
        double last = values.get(train[0]) + train[0];
        boolean countsUp = Arrays.stream(train).allMatch(row -> values.get(row) - row == first);
        boolean countsDown = Arrays.stream(train).allMatch(row -> values.get(row) + row == last);
        // One row for each year, from 1950 on, is a trend.
        boolean anyStart = current && !TIME_NAME.matcher(name).matches();
        if ((countsUp && (first == 0 || first == 1)) || (anyStart && (countsUp || countsDown))) {
            return true;
        } else if (!ID_NAME.matcher(name).matches()) {
            return false;
        }
        double[] sorted = Arrays.stream(train).mapToDouble(values::get).sorted().toArray();
        return IntStream.range(1, sorted.length)
                        .filter(i -> sorted[i] == sorted[i - 1])
                        .count()
                <= sorted.length / 20;
    }

    /**
     * Whether most rows have a label that no other row has, or the labels are named like an ID and have under two rows each,
     * or they are many and are sentences.
     */
    static boolean areIdsOrText(String name, List<Levels.Level> levels, ColumnRules rules) {
        double rows = levels.stream().mapToDouble(Levels.Level::count).sum();
        long unique = rules == ColumnRules.CURRENT && !ID_NAME.matcher(name).matches()
                ? levels.stream().filter(level -> level.count() < 2).count()
                : levels.size();
        double words = levels.stream()
                .mapToInt(level -> level.label().split(" ", -1).length)
                .average()
                .orElse(0);
        return levels.size() > FEW_LEVELS && (2.0 * unique > rows || (words >= 6 && 10.0 * levels.size() > rows));
    }
}
