package org.cascade4j.tabular.internal.dataset;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.jspecify.annotations.Nullable;

/**
 * What the user said of the columns, each by name or position. The rest is guessed.
 *
 * @param kinds a column named here is also kept where it would be left out as an ID
 * @param classWeights factors on the weights of each class's rows, by label
 * @param balanced whether to weight the classes so that each counts the same
 * @param matchCase whether levels that differ only in letter case are different
 */
public record ColumnRoles(
        List<String> targets,
        @Nullable Task task,
        List<String> ignored,
        Map<String, ColumnKind> kinds,
        @Nullable String weight,
        Map<String, Double> classWeights,
        boolean balanced,
        boolean matchCase) {
    public static final ColumnRoles GUESSED =
            new ColumnRoles(List.of(), null, List.of(), Map.of(), null, Map.of(), false, false);

    public ColumnRoles withTargets(List<String> columns) {
        return new ColumnRoles(columns, task, ignored, kinds, weight, classWeights, balanced, matchCase);
    }

    public ColumnRoles withIgnored(List<String> columns) {
        return new ColumnRoles(targets, task, columns, kinds, weight, classWeights, balanced, matchCase);
    }

    public ColumnRoles withTask(Task chosen) {
        return new ColumnRoles(targets, chosen, ignored, kinds, weight, classWeights, balanced, matchCase);
    }

    List<String> mentioned() {
        return Stream.of(targets.stream(), ignored.stream(), kinds.keySet().stream(), Stream.ofNullable(weight))
                .flatMap(Function.identity())
                .toList();
    }
}
