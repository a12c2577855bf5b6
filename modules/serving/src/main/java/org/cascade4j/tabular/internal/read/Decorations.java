package org.cascade4j.tabular.internal.read;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.text.Numbers;

/** Lines in and around a table that are no part of it: comments, ruled lines, counts of rows and totals. */
final class Decorations {
    private static final Pattern RULE = Pattern.compile("[-+=:| \\u2500-\\u257F]*");
    private static final Pattern RULE_STROKE = Pattern.compile("--|:-|-:|==|\\u2500");
    private static final Pattern CLOSING_LINE =
            Pattern.compile("```|\\(\\d+ rows?( affected)?\\)|\\d+ rows? (in set.*|selected\\.)|\\[\\d+ rows x .*]");
    private static final Pattern MARK_AND_SPACE = Pattern.compile("(?s)(#+|//) (?!of ).*");
    private static final Set<String> TOTALS =
            Set.of("total", "totals", "total:", "grand total", "sum", "summe", "gesamt");
    private static final int LONGEST_TOTAL = "grand total".length();

    private static final int MAX_CLOSING_WORDS = 8;

    private Decorations() {}

    /** The rows that show the table's width: those that are neither empty nor likely to be a decoration. */
    static RowSample sampleWithout(List<Row> rows) {
        List<Row> filled = rows.stream()
                .filter(row -> !row.isEmpty() && !isRuledLine(row) && !isClosingLine(row))
                .toList();
        List<Row> plain =
                filled.stream().filter(row -> !row.isPossibleComment()).toList();
        boolean hashesAreData = plain.size() < 2 && filled.stream().noneMatch(Decorations::hasMarkAndSpace);
        return RowSample.of((hashesAreData || plain.isEmpty() ? filled : plain)
                .stream().map(Row::cells).toList());
    }

    /** A line that starts with # may still be a record, such as "#FF0000,3", if it has the table's width. */
    static boolean isComment(Row row, int width) {
        return row.isPossibleComment() && (row.size() != width || (hasMarkAndSpace(row) && !hasNumber(row)));
    }

    /** Above the table less is needed, unless rows of the table start with # too. */
    static boolean isCommentAbove(Row row, int width, boolean recordsStartWithHash) {
        return isComment(row, width)
                || (row.isPossibleComment() && (hasMarkAndSpace(row) || !(recordsStartWithHash || hasNumber(row))));
    }

    private static boolean hasMarkAndSpace(Row row) {
        return MARK_AND_SPACE.matcher(row.text(0)).matches();
    }

    private static boolean hasNumber(Row row) {
        return row.cells().stream().anyMatch(Numbers::isNumber);
    }

    /** As psql, MySQL and Markdown draw under a header. */
    static boolean isRuledLine(Row row) {
        return IntStream.range(0, row.size())
                        .allMatch(cell -> RULE.matcher(row.text(cell)).matches())
                && RULE_STROKE.matcher(String.join(" ", row.cells())).find();
    }

    /** A database client's count of rows, or the end of a Markdown code block. */
    static boolean isClosingLine(Row row) {
        return row.size() <= MAX_CLOSING_WORDS
                && CLOSING_LINE.matcher(String.join(" ", row.cells()).strip()).matches();
    }

    static boolean isTotalLabel(String text) {
        return text.length() <= LONGEST_TOTAL && TOTALS.contains(text.toLowerCase(Locale.ROOT));
    }
}
