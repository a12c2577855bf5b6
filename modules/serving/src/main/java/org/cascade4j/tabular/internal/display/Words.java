package org.cascade4j.tabular.internal.display;

import java.util.Collection;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.text.Texts;

/** Pieces of one-line messages, spelled as the library's own messages spell them. */
public final class Words {
    private Words() {}

    /** Returns "1 row" or "1,200 rows". */
    public static String count(long count, String noun) {
        return Texts.count(count, noun);
    }

    /** Returns a constant as files and messages spell it. */
    public static String of(Enum<?> constant) {
        return Names.of(constant);
    }

    /** Returns a user's text quoted, shortened and {@linkplain #printable printable}. */
    public static String quote(String text) {
        return Names.quote(text);
    }

    /** Returns a user's text without the characters that would break a line or steer a terminal. */
    public static String printable(String text) {
        return Names.printable(text);
    }

    /** Returns "; did you mean ...?" with the choice nearest to what was typed; empty if there is no choice. */
    public static String suggestion(String typed, Collection<String> choices) {
        return Names.suggestion(typed, choices);
    }
}
