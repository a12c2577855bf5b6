package org.cascade4j.tabular.internal.plan;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.source.ColumnKind;

/**
 * The {@link ColumnRoles} as positions in one table.
 *
 * @param targetReason why these are the targets; empty where the user said so
 */
record ResolvedRoles(
        List<Integer> targets,
        Set<Integer> ignored,
        Map<Integer, ColumnKind> kinds,
        Map<RowRole, Integer> rowRoles,
        Warning targetReason) {
    static ResolvedRoles of(ColumnRoles roles, ColumnIndex header) {
        Layout layout = header.layout();
        Set<Integer> ignored = roles.ignored().stream().map(header::require).collect(Collectors.toSet());
        Map<Integer, ColumnKind> kinds = new HashMap<>();
        roles.kinds().forEach((column, kind) -> kinds.put(header.require(column), kind));
        Map<RowRole, Integer> rowRoles = new EnumMap<>(RowRole.class);
        roles.rowRoles().forEach((role, column) -> rowRoles.put(role, header.require(column)));
        List<Integer> targets =
                roles.targets().stream().map(header::require).distinct().toList();
        Warning reason = new Warning("");
        if (layout.names().size() < 2) {
            throw new InvalidInputException(
                            header.source() + " has one column, and training needs a target and an input")
                    .withHint("delimiter", "says how the fields are separated, if that is unusual");
        } else if (targets.isEmpty() && !layout.targets().isEmpty()) {
            targets = layout.targets();
            reason = new Warning("as the format has it");
        } else if (targets.isEmpty()) {
            int last = layout.names().size() - 1;
            while (last > 0 && (ignored.contains(last) || rowRoles.containsValue(last))) {
                last--;
            }
            targets = List.of(last);
            reason = new Warning("the last column").withHint("target", "chooses another");
        }
        ResolvedRoles resolved = new ResolvedRoles(targets, ignored, kinds, rowRoles, reason);
        targets.forEach(
                target -> resolved.requireOnlyTarget(target, layout.names().get(target)));
        return resolved;
    }

    private void requireOnlyTarget(int target, String name) {
        String other = rowRoles.entrySet().stream()
                .filter(entry -> entry.getValue() == target)
                .map(entry -> entry.getKey().description())
                .findFirst()
                .orElse(ignored.contains(target) ? "ignored" : "");
        if (!other.isEmpty()) {
            throw new InvalidInputException(Names.quote(name) + " cannot be both the target and " + other);
        }
    }

    /** The column that has this role, or -1. */
    int indexOf(RowRole role) {
        return rowRoles.getOrDefault(role, -1);
    }

    /** The columns that are neither targets nor to be judged as inputs, each with the reason. */
    Map<Integer, String> unused() {
        Map<Integer, String> unused = new HashMap<>();
        ignored.forEach(column -> unused.put(column, "ignored"));
        rowRoles.forEach((role, column) -> {
            boolean input = role == RowRole.TIME || (role == RowRole.GROUP && kinds.containsKey(column));
            if (!input) {
                unused.put(column, role.description());
            }
        });
        return unused;
    }

    /** The groups are carried as text, since a column does not keep the words of very many IDs. */
    Selection selection(Precision precision) {
        BitSet skipped = new BitSet();
        unused().keySet().forEach(skipped::set);
        Stream.of(RowRole.WEIGHT, RowRole.TIME, RowRole.EXPOSURE)
                .filter(rowRoles::containsKey)
                .forEach(role -> skipped.clear(indexOf(role)));
        return new Selection(
                skipped,
                column -> precision == Precision.FLOAT64
                        || targets.contains(column)
                        || rowRoles.containsValue(column)
                        || kinds.get(column) == ColumnKind.CATEGORY,
                Stream.ofNullable(rowRoles.get(RowRole.GROUP)).toList());
    }
}
