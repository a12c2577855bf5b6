package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.text.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a delimited file, split at one delimiter.
 *
 * @param padded whether a space stands between a delimiter and a quote
 * @param width the most usual number of fields
 */
record Sample(char delimiter, boolean padded, List<List<String>> rows, int width) {
    private static final int MAX_ROWS = 1000;

    /** Enough to tell delimiters and headers apart, and few enough to be quick in a wide table. */
    private static final int CELLS_TO_JUDGE = 2000;

    private static final Pattern DECLARED = Pattern.compile("\"?sep=(.)\"?[,;\\t]*\\R", Pattern.CASE_INSENSITIVE);

    /** Splits at the delimiter that the user or Excel's sep= line gives, or else at the one that fits best. */
    static Sample of(String head, @Nullable Character given) {
        Matcher declared = DECLARED.matcher(head);
        if (given != null || (declared.lookingAt() && !declared.group(1).equals("\""))) {
            return split(head, given != null ? given : declared.group(1).charAt(0));
        }
        Sample best = split(head, ',');
        for (char delimiter : new char[] {'|', ';', '\t'}) {
            Sample other = head.indexOf(delimiter) < 0 ? best : split(head, delimiter);
            best = other.width > 1 && other.fit() >= best.fit() ? other : best;
        }
        // Words hold spaces too, so spaces only separate where nothing else brings out numbers.
        if (best.evenness() < 0.5 || best.numberShare() == 0) {
            Sample spaces = split(head, ' ');
            boolean numbers = spaces.numberShare() > (best.evenness() < 0.5 ? 0 : 0.5);
            best = spaces.evenness() > 0.5 && (numbers || best.width == 1) && spaces.fit() > best.fit() ? spaces : best;
        }
        return best;
    }

    private static Sample split(String head, char delimiter) {
        boolean padded = delimiter != ' ' && (head.contains(delimiter + " \"") || head.contains("\" " + delimiter));
        Fields fields = new Fields("", new StringReader(head), delimiter, padded);
        List<List<String>> rows = new ArrayList<>();
        try {
            for (Row row = new Row(); rows.size() < MAX_ROWS && fields.next(row); ) {
                rows.add(row.cells());
            }
        } catch (IOException | InvalidInputException wrongDelimiterOrCutQuote) {
            // The rows so far are the sample. If the fault is real, reading the file reports it.
        }
        TreeMap<Integer, Integer> widths = new TreeMap<>(Comparator.reverseOrder());
        rows.forEach(row -> widths.merge(row.size(), 1, Integer::sum));
        int width = widths.isEmpty()
                ? 1
                : Collections.max(widths.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        return new Sample(delimiter, padded, rows, width);
    }

    private double fit() {
        return evenness() * (1 + numberShare() / 2);
    }

    private double evenness() {
        return width == 1 ? 0 : (double) even().size() / rows.size();
    }

    private double numberShare() {
        return even().stream()
                .skip(1)
                .flatMap(List::stream)
                .limit(CELLS_TO_JUDGE)
                .mapToInt(cell -> Numbers.isNumber(cell) ? 1 : 0)
                .average()
                .orElse(0);
    }

    /** The rows of the usual width. */
    List<List<String>> even() {
        return rows.stream().filter(row -> row.size() == width).toList();
    }
}
