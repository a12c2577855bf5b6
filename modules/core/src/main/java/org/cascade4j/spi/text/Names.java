package org.cascade4j.spi.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** How constants are spelled in flags, files and messages, and which name a typing slip meant. */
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

    @SuppressWarnings("deprecation") // ND4J brings Commons Lang; its successor would be one more dependency.
    private static int distance(String a, String b) {
        return org.apache.commons.lang3.StringUtils.getLevenshteinDistance(a, b);
    }
}
