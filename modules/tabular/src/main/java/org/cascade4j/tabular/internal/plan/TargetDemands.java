package org.cascade4j.tabular.internal.plan;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import org.cascade4j.Loss;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.schema.BoundTarget;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * What the settings need of the targets.
 *
 * @param values what needs targets that are values; null if nothing
 * @param notNegative what cannot take a negative target; null if nothing
 */
public record TargetDemands(
        @Nullable String values, @Nullable String notNegative) implements Serializable {
    /** The demands of all these settings together. */
    public static TargetDemands of(Collection<Settings> all) {
        String values = null;
        String notNegative = null;
        for (Settings settings : all) {
            Loss loss = settings.find(Setting.LOSS).orElse(null);
            if (settings.get(Setting.LOG_TARGET)) {
                values = "a log target";
                notNegative = values;
            }
            if (loss != null) {
                values = "the " + Names.of(loss.kind()) + " loss";
                notNegative = loss.hasLogLink() ? values : notNegative;
            }
        }
        return new TargetDemands(values, notNegative);
    }

    /** Marks the rows whose target cannot be fitted as bad. */
    void check(Table table, List<BoundTarget> targets, CellProblems findings) {
        for (BoundTarget target : notNegative == null ? List.<BoundTarget>of() : targets) {
            for (int each = 0; each < table.size(); each++) {
                int row = each;
                if (target.values().applyAsDouble(row) < 0) {
                    findings.bad()
                            .add(
                                    row,
                                    () -> new Warning(table.where(row, target.column()) + " is negative, which "
                                            + notNegative + " cannot fit"));
                }
            }
        }
    }
}
