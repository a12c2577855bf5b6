package org.cascade4j.internal.util;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** How constants and sizes are spelled in flags, files and messages, and which name a typing slip meant. */
public final class Names {
    private Names() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A question that offers the choice nearest to what was typed, with a leading space; empty if there is none. */
    public static String suggestion(String typed, Collection<String> choices) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        return choices.stream()
                .min(Comparator.comparingInt(choice -> distance(wanted, choice.toLowerCase(Locale.ROOT))))
                .map(nearest -> "; did you mean " + quote(nearest) + "?")
                .orElse("");
    }

    /** A user's text for a one-line message: quoted, shortened, and without control characters. */
    public static String quote(String text) {
        return "'" + printable(text.length() > 60 ? text.substring(0, 57) + "..." : text) + "'";
    }

    /** A user's text without the characters that would break a line or steer a terminal. */
    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    public static String size(long bytes) {
        return bytes < 1e9
                ? String.format(Locale.ROOT, "%.0f MB", bytes / 1e6)
                : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
    }

    /** Levenshtein's. A library for it would be a seventh of all that serving needs. */
    private static int distance(String a, String b) {
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, 1 + Math.min(costs[j], costs[j - 1]));
            }
        }
        return costs[b.length()];
    }
}
