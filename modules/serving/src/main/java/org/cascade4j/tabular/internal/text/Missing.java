package org.cascade4j.tabular.internal.text;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The cells that stand for no value. */
public final class Missing {
    private static final Set<String> USUAL = Set.of("", "na", "n/a", "#n/a", "<na>", "?", "nan", "nat", "null", "\\n");

    /** The usual spellings alone. */
    public static final Missing DEFAULT = new Missing(List.of(), List.of());

    private final Set<String> keys = new HashSet<>(USUAL);
    private final Set<String> givenKeys = new HashSet<>(Set.of(""));
    private final double[] numbers;

    /**
     * The usual spellings, less those that are values, and the given ones. A number among them is missing however it is
     * spelled.
     */
    public Missing(List<String> given, List<String> values) {
        values.forEach(token -> keys.remove(Texts.key(token)));
        given.forEach(token -> givenKeys.add(Texts.key(token)));
        keys.addAll(givenKeys);
        numbers = given.stream()
                .mapToDouble(token -> Numbers.parse(token, Numbers.markOf(token) == ',' ? ',' : '.'))
                .filter(number -> !Double.isNaN(number))
                .toArray();
    }

    public boolean includes(String text) {
        return keys.contains(Texts.key(text));
    }

    /** Whether the text is blank or one of the user's spellings, which hold even in a column of declared text. */
    public boolean isGiven(String text) {
        return givenKeys.contains(Texts.key(text));
    }

    boolean hasGivenTokens() {
        return givenKeys.size() > 1;
    }

    public boolean includes(double value) {
        for (double number : numbers) {
            if (value == number) {
                return true;
            }
        }
        return Double.isNaN(value);
    }

    /** The spellings, as {@link Texts#key} gives them. */
    public List<String> keys() {
        return keys.stream().sorted().toList();
    }

    public double[] numbers() {
        return numbers.clone();
    }
}
