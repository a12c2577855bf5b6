package org.cascade4j.tabular.internal.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** When two spellings mean the same name or level. */
public final class Texts {
    private static final Pattern INVISIBLE = Pattern.compile("\\e\\[[0-9;]*m|[\\u0000\\u200B\\uFEFF]");
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

    private Texts() {}

    /** The text with accents composed, each run of spaces made one, and nothing invisible in or around it. */
    public static String tidy(String text) {
        if (isTidyAscii(text)) {
            return text;
        }
        String visible = INVISIBLE.matcher(text).replaceAll("");
        return Normalizer.normalize(SPACES.matcher(visible).replaceAll(" ").strip(), Normalizer.Form.NFC);
    }

    /** Most cells are such text, which spares them the regular expressions. */
    private static boolean isTidyAscii(String text) {
        char previous = ' ';
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next < ' ' || next > '~' || (next == ' ' && previous == ' ')) {
                return false;
            }
            previous = next;
        }
        return previous != ' ';
    }

    /** Whether the text has a digit of any script, as every number, date and time has. */
    public static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isDigit(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** What texts that differ only in letter case, width or spacing have in common. */
    public static String key(String text) {
        return key(text, false);
    }

    public static String key(String text, boolean matchCase) {
        String narrow = isTidyAscii(text) ? text : tidy(Normalizer.normalize(text, Normalizer.Form.NFKC));
        return matchCase ? narrow : narrow.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    /** What spellings of a column's name have in common; an underscore counts as a space. */
    public static String nameKey(String name) {
        return key(name.replace('_', ' '));
    }

    /** "1 row" or "1,200 rows". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }
}
