package org.cascade4j;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An option that settles an error or a warning.
 *
 * @param option its name in lower case with hyphens, such as {@code date-order}
 * @param effect what it does, in words that follow the name, such as {@code says whether the day comes first}
 */
public record Hint(String option, String effect) implements Serializable {
    /** Returns the problem and then each hint, with the options named as the caller's users know them. */
    public static String join(String problem, List<Hint> hints, UnaryOperator<String> optionName) {
        StringBuilder line = new StringBuilder(problem);
        hints.forEach(hint -> line.append("; ")
                .append(optionName.apply(hint.option))
                .append(' ')
                .append(hint.effect));
        return line.toString();
    }

    static String join(String problem, List<Hint> hints) {
        return join(problem, hints, option -> "the '" + option.replace('-', ' ') + "' option");
    }
}
