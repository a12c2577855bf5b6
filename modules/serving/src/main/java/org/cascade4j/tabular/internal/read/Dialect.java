package org.cascade4j.tabular.internal.read;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * How delimited text is split into fields.
 *
 * @param delimiter a space stands for runs of spaces and tabs
 * @param padded whether a space stands between a delimiter and a quote, which needs a slower parser
 */
record Dialect(char delimiter, boolean padded) {
    /** ASCII's unit separator, which leaves the lines of a one-column file whole. */
    private static final char NONE = '\u001F';

    private static final int MAX_ROWS = 1000;

    /** Enough to tell delimiters apart, and few enough to be quick in a wide table. */
    private static final int CELLS_TO_JUDGE = 2000;

    private static final Pattern DECLARED = Pattern.compile("\"?sep=(.)\"?[,;\\t]*\\R", Pattern.CASE_INSENSITIVE);

    /** The delimiter that the user or Excel's sep= line gives, or else the one that fits the first lines best. */
    static Dialect of(String head, @Nullable Character given, ExpectedColumns expected) {
        Matcher declared = DECLARED.matcher(head);
        if (given != null || (declared.lookingAt() && !declared.group(1).equals("\""))) {
            return withDelimiter(given != null ? given : declared.group(1).charAt(0), head);
        } else if (expected.fromModel() && isOneNamedColumn(head, expected)) {
            return new Dialect(NONE, false);
        }
        Split best = Split.of(head, ',');
        for (char delimiter : new char[] {'|', ';', '\t'}) {
            Split other = head.indexOf(delimiter) < 0 ? best : Split.of(head, delimiter);
            best = other.width > 1 && other.fit() >= best.fit() ? other : best;
        }
        // Words hold spaces too, so spaces only separate where nothing else brings out numbers.
        if (best.evenness < 0.5 || best.numberShare == 0) {
            Split spaces = Split.of(head, ' ');
            boolean numbers = spaces.numberShare > (best.evenness < 0.5 ? 0 : 0.5);
            best = spaces.evenness > 0.5 && (numbers || best.width == 1) && spaces.fit() > best.fit() ? spaces : best;
        }
        return best.dialect;
    }

    private static Dialect withDelimiter(char delimiter, String head) {
        return new Dialect(
                delimiter, delimiter != ' ' && (head.contains(delimiter + " \"") || head.contains("\" " + delimiter)));
    }

    /** A first line that is just a column's name is a header, unless it is a title above one. */
    private static boolean isOneNamedColumn(String head, ExpectedColumns expected) {
        Set<String> names = expected.nameKeys();
        List<String> lines = head.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("# "))
                .map(line -> Texts.nameKey(line.replace("\"", "")))
                .limit(2)
                .toList();
        return !lines.isEmpty()
                && names.contains(lines.get(0))
                && lines.stream()
                        .skip(1)
                        .flatMap(Pattern.compile(" ?[,;|] ?")::splitAsStream)
                        .noneMatch(names::contains);
    }

    /** Where commas or spaces separate fields, numbers seldom have a decimal comma. */
    boolean assumesDecimalPoint() {
        return delimiter == ',' || delimiter == ' ' || delimiter == NONE;
    }

    /**
     * How well a delimiter splits the first lines: into rows of one width, and into numbers.
     *
     * @param decimalCommaShare of the cells that are left with a comma, those that are numbers
     */
    private record Split(Dialect dialect, int width, double evenness, double numberShare, double decimalCommaShare) {
        static Split of(String head, char delimiter) {
            Dialect dialect = withDelimiter(delimiter, head);
            CsvRows feed = new CsvRows("", new StringReader(head + "\n"), dialect, 0);
            List<Row> rows = new ArrayList<>();
            try {
                for (Row row = new Row(); rows.size() < MAX_ROWS && feed.next(row); row = new Row()) {
                    rows.add(row);
                }
            } catch (InvalidInputException wrongDelimiterOrCutQuote) {
                // The rows so far are the sample. If the fault is real, reading the file reports it.
            }
            RowSample sample = Decorations.sampleWithout(rows);
            List<List<String>> even = sample.even();
            List<String> cells = even.stream()
                    .skip(1)
                    .flatMap(List::stream)
                    .limit(CELLS_TO_JUDGE)
                    .toList();
            double evenness = sample.width() == 1
                    ? 0
                    : (double) even.size() / sample.rows().size();
            Stream<String> withCommas =
                    cells.stream().filter(cell -> delimiter != ',' && delimiter != ' ' && cell.contains(","));
            return new Split(dialect, sample.width(), evenness, numberShare(cells.stream()), numberShare(withCommas));
        }

        private static double numberShare(Stream<String> cells) {
            return cells.mapToInt(cell -> Numbers.isNumber(cell) ? 1 : 0)
                    .average()
                    .orElse(0);
        }

        double fit() {
            return evenness * (1 + numberShare / 2 + decimalCommaShare / 2);
        }
    }
}
