package org.cascade4j.tabular.internal.read;

import java.util.Collection;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.cascade4j.tabular.internal.text.Texts;

/**
 * What is known of a table before it is read.
 *
 * @param names they mark a row as the header
 * @param fromModel whether the names are all those of a model's training table, rather than the few that the user gave,
 *     which may be positions
 * @param isLevel whether a word is a level of the model, and so no sign of a row of totals
 */
public record ExpectedColumns(Collection<String> names, boolean fromModel, Predicate<String> isLevel) {
    public static ExpectedColumns mentioned(Collection<String> names) {
        return new ExpectedColumns(names, false, word -> false);
    }

    Set<String> nameKeys() {
        return names.stream().map(Texts::nameKey).collect(Collectors.toSet());
    }
}
