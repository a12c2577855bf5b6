package org.cascade4j.export.internal.formula;

import java.util.List;
import org.cascade4j.export.internal.code.Lines;

/**
 * A variable and its value.
 *
 * @param terms to be joined by spaces. Each but the first starts with its sign
 */
public record Equation(String name, List<String> terms) {
    /** Each term on a line of its own, up to this many. */
    private static final int MAX_LINES = 400;

    /**
     * The terms as lines.
     *
     * @param first what starts the first line
     * @param next what starts each other line
     * @param tall whether to give each term a line, as a regression's coefficients have
     */
    public String lines(String first, String next, boolean tall) {
        return tall && terms.size() <= MAX_LINES
                ? first + String.join("\n" + next, terms)
                : Lines.wrap(first, terms, next);
    }
}
