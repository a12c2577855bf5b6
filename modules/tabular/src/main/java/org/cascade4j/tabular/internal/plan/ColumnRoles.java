package org.cascade4j.tabular.internal.plan;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/**
 * What the user said of the columns, each by name or position. The rest is guessed.
 *
 * @param kinds a column named here is also kept where it would be left out as an ID
 * @param classWeights factors on the weights of each class's rows, by label
 * @param balanced whether to weight the classes so that each counts the same
 * @param matchCase whether levels that differ only in letter case are different
 * @param directions in which the prediction must follow some columns
 */
public record ColumnRoles(
        List<String> targets,
        @Nullable TaskKind task,
        List<String> ignored,
        Map<String, ColumnKind> kinds,
        Map<RowRole, String> rowRoles,
        Map<String, Double> classWeights,
        boolean balanced,
        boolean matchCase,
        Map<String, Direction> directions) {
    public static final ColumnRoles GUESSED =
            new ColumnRoles(List.of(), null, List.of(), Map.of(), Map.of(), Map.of(), false, false, Map.of());

    public ColumnRoles withTargets(List<String> columns) {
        return new ColumnRoles(columns, task, ignored, kinds, rowRoles, classWeights, balanced, matchCase, directions);
    }

    public ColumnRoles withTask(TaskKind chosen) {
        return new ColumnRoles(
                targets, chosen, ignored, kinds, rowRoles, classWeights, balanced, matchCase, directions);
    }

    public ColumnRoles withIgnored(List<String> columns) {
        return new ColumnRoles(targets, task, columns, kinds, rowRoles, classWeights, balanced, matchCase, directions);
    }

    public ColumnRoles withKind(ColumnKind kind, List<String> columns) {
        Map<String, ColumnKind> more = new LinkedHashMap<>(kinds);
        for (String column : columns) {
            if (more.computeIfAbsent(column, unseen -> kind) != kind) {
                throw new InvalidInputException("the column " + Names.quote(column) + " is given two kinds");
            }
        }
        return new ColumnRoles(targets, task, ignored, more, rowRoles, classWeights, balanced, matchCase, directions);
    }

    public ColumnRoles with(RowRole role, String column) {
        Map<RowRole, String> more = new TreeMap<>(rowRoles);
        more.put(role, column);
        return new ColumnRoles(targets, task, ignored, kinds, more, classWeights, balanced, matchCase, directions);
    }

    public ColumnRoles withClassWeight(String label, double weight) {
        if (!(weight > 0) || Double.isInfinite(weight)) {
            throw new InvalidInputException("the weight of class " + Names.quote(label) + " must be above 0");
        }
        Map<String, Double> more = new LinkedHashMap<>(classWeights);
        if (more.computeIfAbsent(label, unseen -> weight) != weight) {
            throw new InvalidInputException("the class " + Names.quote(label) + " is given two weights");
        }
        return new ColumnRoles(targets, task, ignored, kinds, rowRoles, more, balanced, matchCase, directions);
    }

    public ColumnRoles withBalancedClasses() {
        return new ColumnRoles(targets, task, ignored, kinds, rowRoles, classWeights, true, matchCase, directions);
    }

    public ColumnRoles withMatchCase(boolean match) {
        return new ColumnRoles(targets, task, ignored, kinds, rowRoles, classWeights, balanced, match, directions);
    }

    public ColumnRoles withDirection(Direction direction, List<String> columns) {
        Map<String, Direction> more = new LinkedHashMap<>(directions);
        columns.forEach(column -> Constraints.put(more, column, direction));
        return new ColumnRoles(targets, task, ignored, kinds, rowRoles, classWeights, balanced, matchCase, more);
    }

    List<String> mentioned() {
        return Stream.of(targets, ignored, kinds.keySet(), rowRoles.values(), directions.keySet())
                .flatMap(Collection::stream)
                .toList();
    }
}
