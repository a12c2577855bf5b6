package org.cascade4j.tabular.internal.plan;

import java.util.List;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.schema.BoundTarget;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.source.ReadOptions;
import org.jspecify.annotations.Nullable;

/** The schema of a resumed run, which is its checkpoint's whatever today's rules would make of the table. */
final class PlannedSchema implements SchemaLearner {
    private static final Warning REASON = new Warning("as the checkpoint has it");

    private final Schema schema;
    private final ParsedRows rows;

    PlannedSchema(Plan.Columns columns, Table table) {
        schema = columns.schema();
        rows = new ParsedRows(schema, table, true);
        rows.checkExposure(columns.profile().exposureColumn(), false);
    }

    /** The user's roles with those of the checkpoint. Any that contradict it are refused. */
    static ColumnRoles roles(ColumnRoles given, Plan.Columns columns, ColumnIndex header, ReadOptions options) {
        TrainingProfile profile = columns.profile();
        try {
            ColumnRoles roles = InheritedSchema.roles(given, columns, header, options, "its model %s");
            requireRole(roles, RowRole.GROUP, profile.groupColumn(), header);
            requireRole(roles, RowRole.TIME, profile.timeColumn(), header);
            return roles;
        } catch (InvalidInputException mismatch) {
            throw refusal(mismatch.problem());
        }
    }

    private static void requireRole(ColumnRoles roles, RowRole role, @Nullable String column, ColumnIndex header) {
        String given = roles.rowRoles().get(role);
        if ((given == null ? -1 : header.require(given)) != (column == null ? -1 : header.require(column))) {
            throw new InvalidInputException(
                    "it has " + (column == null ? "no column" : Names.quote(column)) + " for " + role.description());
        }
    }

    private static InvalidInputException refusal(String why) {
        return new InvalidInputException("cannot resume: the checkpoint was made from other data: " + why);
    }

    CellProblems findings() {
        return rows.findings();
    }

    @Override
    public List<Target> targets() {
        return schema.targets();
    }

    @Override
    public List<BoundTarget> boundTargets() {
        return rows.boundTargets();
    }

    @Override
    public Warning targetReason() {
        return REASON;
    }

    @Override
    public Warning taskReason() {
        return REASON;
    }

    @Override
    public Learned learn(int[] train) {
        int[] unseen = ParallelArrays.filter(train.length, i -> rows.hasUnseenClass(train[i]));
        if (unseen.length > 0) {
            throw refusal(rows.table().where(train[unseen[0]]) + " has a class that it lacks");
        }
        return new Learned(schema, List.of());
    }
}
