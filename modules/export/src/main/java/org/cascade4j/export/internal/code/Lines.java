package org.cascade4j.export.internal.code;

import java.util.List;
import java.util.stream.IntStream;

/** Breaks generated text into lines. */
public final class Lines {
    private static final int WIDTH = 116;

    private Lines() {}

    /**
     * Joins pieces with spaces, and starts a new line before one that would not fit. No piece is broken.
     *
     * @param first what starts the first line
     * @param next what starts each other line
     */
    public static String wrap(String first, List<String> pieces, String next) {
        StringBuilder text = new StringBuilder(first);
        int lineStart = 0;
        for (int index = 0; index < pieces.size(); index++) {
            if (index > 0 && text.length() - lineStart + pieces.get(index).length() >= WIDTH) {
                lineStart = text.append('\n').length();
                text.append(next);
            } else if (index > 0) {
                text.append(' ');
            }
            text.append(pieces.get(index));
        }
        return text.toString();
    }

    /** The same, with a comma after each piece but the last. */
    public static String list(String first, List<String> items, String next) {
        return wrap(
                first,
                IntStream.range(0, items.size())
                        .mapToObj(index -> items.get(index) + (index < items.size() - 1 ? "," : ""))
                        .toList(),
                next);
    }
}
