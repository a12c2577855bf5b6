package org.cascade4j.tabular.internal.dataset;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.ColumnKind;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Selection;

/**
 * The {@link ColumnRoles} as positions in one file.
 *
 * @param weight -1 if there is no column of weights
 * @param targetReason why these are the targets, where the user did not say
 */
record ResolvedRoles(
        List<Integer> targets, BitSet ignored, Map<Integer, ColumnKind> kinds, int weight, String targetReason) {
    static ResolvedRoles of(ColumnRoles roles, ColumnIndex header) {
        Layout layout = header.layout();
        BitSet ignored = new BitSet();
        roles.ignored().forEach(column -> ignored.set(header.require(column)));
        Map<Integer, ColumnKind> kinds = new HashMap<>();
        roles.kinds().forEach((column, kind) -> kinds.put(header.require(column), kind));
        int weight = roles.weight() == null ? -1 : header.require(roles.weight());
        List<Integer> targets =
                roles.targets().stream().map(header::require).distinct().toList();
        String reason = "";
        if (layout.names().size() < 2) {
            throw new InvalidInputException(header.source() + " has one column, and training needs a target and an "
                    + "input; if the fields are separated in an unusual way, give --delimiter");
        } else if (targets.isEmpty() && !layout.targets().isEmpty()) {
            targets = layout.targets();
            reason = "as the format has it";
        } else if (targets.isEmpty()) {
            int last = layout.names().size() - 1;
            while (last > 0 && (ignored.get(last) || last == weight)) {
                last--;
            }
            targets = List.of(last);
            reason = "the last column; --target chooses another";
        }
        for (int target : targets) {
            if (ignored.get(target) || target == weight) {
                throw new InvalidInputException(Names.quote(layout.names().get(target))
                        + " cannot be both the target and " + (target == weight ? "the weights" : "ignored"));
            }
        }
        if (weight >= 0) {
            ignored.clear(weight);
        }
        return new ResolvedRoles(targets, ignored, kinds, weight, reason);
    }

    Selection selection(Precision precision) {
        return new Selection(
                ignored,
                column -> precision == Precision.FLOAT64
                        || targets.contains(column)
                        || column == weight
                        || kinds.get(column) == ColumnKind.CATEGORY,
                List.of());
    }
}
