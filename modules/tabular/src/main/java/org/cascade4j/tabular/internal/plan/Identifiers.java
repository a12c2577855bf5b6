package org.cascade4j.tabular.internal.plan;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.schema.Levels;
import org.cascade4j.tabular.internal.schema.Values;
import org.cascade4j.tabular.internal.table.Column;

/** Tells the columns that only name or number their rows, and free text. */
final class Identifiers {
    private static final Pattern ID_NAME = Pattern.compile(
            "(?i:(.*[ _.-])?(id|key|no\\.?|nr\\.?|#)|id[ _.-].*|index|idx|row|unnamed: 0)|.*[a-z](Id|ID)");

    /** Names that say no more of a counter than that it numbers the rows. */
    private static final Pattern ROW_NUMBER_NAME = Pattern.compile(
            "(?i)(row|line|record|serial|obs|observation|case|sample|s|sl|sr)[ _.-]?(names?|num|number|no\\.?|id|index)"
                    + "|row|rownames|record|serial|obs|observation|instant|seq|number|num|\\.\\.\\.1");

    /** A period's number is a place in time, however it is named. */
    private static final Pattern PERIOD_NAME =
            Pattern.compile("(?i)(year|quarter|month|week|day|hour|date|time|period)[ _.-]?(no\\.?|nr\\.?|id|key|#)");

    /** Those of the ID's names that cannot be a count or a position, as {@code no} and {@code index} can. */
    private static final Pattern CODE_NAME =
            Pattern.compile("(?i:(.*[ _.-])?id|.*[ _.-]key|id[ _.-].*)|.*[a-z](Id|ID)");

    private static final Pattern PANDAS_INDEX_NAME = Pattern.compile("Unnamed: \\d+(\\.\\d+)?");
    private static final int MIN_IDS = 20;
    private static final int FEW_LEVELS = 10;
    private static final int MIN_SENTENCE_WORDS = 6;

    private Identifiers() {}

    /** Whether whole numbers are an unnamed index, a counter with no name or an ID's, or named like an ID and hardly repeat. */
    static boolean areIds(Layout layout, String name, Values values, int[] train) {
        boolean unnamedFirst = layout.named()
                && name.equals(Layout.nameAt(0))
                && !layout.names().contains(Layout.nameAt(1));
        if (unnamedFirst || PANDAS_INDEX_NAME.matcher(name).matches()) {
            return true;
        } else if (train.length < MIN_IDS || PERIOD_NAME.matcher(name).matches()) {
            return false;
        }
        boolean mayNumberRows = !layout.named() || ROW_NUMBER_NAME.matcher(name).matches();
        return (mayNumberRows && (countsRows(values, train, 1) || countsRows(values, train, -1)))
                || (ID_NAME.matcher(name).matches() && hardlyRepeat(values, train));
    }

    static boolean isNamedLikeId(String name) {
        return CODE_NAME.matcher(name).matches() && !PERIOD_NAME.matcher(name).matches();
    }

    /** Whether a column of numbers is named like an ID, and holds whole numbers that repeat. */
    static boolean areRepeatingIds(Column column, InferredColumnType type) {
        if (!isNamedLikeId(column.name()) || !type.unit().isEmpty()) {
            return false;
        }
        Values values = new Values(column, type.kind(), "");
        int[] filled = ParallelArrays.filter(column.size(), row -> Double.isFinite(values.get(row)));
        return Arrays.stream(filled).allMatch(row -> values.get(row) == Math.rint(values.get(row)))
                && !hardlyRepeat(values, filled);
    }

    private static boolean countsRows(Values values, int[] train, int step) {
        double start = values.get(train[0]) - (double) step * train[0];
        return Arrays.stream(train).allMatch(row -> values.get(row) - (double) step * row == start);
    }

    private static boolean hardlyRepeat(Values values, int[] train) {
        double[] sorted = Arrays.stream(train).mapToDouble(values::get).sorted().toArray();
        return IntStream.range(1, sorted.length)
                        .filter(i -> sorted[i] == sorted[i - 1])
                        .count()
                <= sorted.length / 20;
    }

    /** Whether most rows have a label that no other row has, or the labels are named like an ID and have under two rows each. */
    static boolean areIds(String name, List<Levels.Level> levels) {
        double rows = levels.stream().mapToDouble(Levels.Level::count).sum();
        long unique = !ID_NAME.matcher(name).matches()
                ? levels.stream().filter(level -> level.count() < 2).count()
                : levels.size();
        return levels.size() > FEW_LEVELS && 2.0 * unique > rows;
    }

    /** Whether a column holds phrases that most rows have to themselves, or many different sentences. */
    static boolean isFreeText(Column column) {
        int[] words = IntStream.range(0, column.words().size())
                .filter(word -> !column.isMissing(word))
                .toArray();
        double rows = column.numberCount()
                + Arrays.stream(words).mapToDouble(column::count).sum();
        if (column.declaration().kind() != null
                || column.overflowed()
                || words.length <= FEW_LEVELS
                || 10.0 * words.length <= rows
                || !column.holdsPhrases()) {
            return false;
        }
        return 2.0 * Arrays.stream(words).filter(word -> column.count(word) < 2).count() > rows
                || Arrays.stream(words)
                                .mapToLong(word -> column.words()
                                                .get(word)
                                                .chars()
                                                .filter(Character::isWhitespace)
                                                .count()
                                        + 1)
                                .average()
                                .orElse(0)
                        >= MIN_SENTENCE_WORDS;
    }
}
