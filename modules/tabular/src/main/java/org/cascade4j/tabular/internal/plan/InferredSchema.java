package org.cascade4j.tabular.internal.plan;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.schema.BoundTarget;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.SchemaReader;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.source.ColumnKind;
import org.jspecify.annotations.Nullable;

/** The schema of a new model. Kinds are a matter of spelling, and are judged on the whole table. */
final class InferredSchema implements SchemaLearner {
    private final Table table;
    private final TargetSpec targets;
    private final List<BoundTarget> boundTargets;
    private final InputColumnSelector inputs;
    private final @Nullable NumericColumn exposure;
    private final Warning targetReason;
    private final Warning taskReason;

    InferredSchema(
            Table table, ColumnRoles roles, ResolvedRoles resolved, TargetDemands demands, CellProblems findings) {

        this.table = table;
        if (demands.values() != null && roles.task() == TaskKind.CLASSIFICATION) {
            throw new InvalidInputException(demands.values() + " is for regression, and the task is classification");
        }
        boolean implied = roles.task() == null && demands.values() != null;
        ColumnChoices choices = new ColumnChoices(resolved.kinds(), roles.matchCase(), resolved.indexOf(RowRole.TIME));
        inputs = new InputColumnSelector(table, resolved.targets(), resolved.unused(), choices, findings);
        targets = new TargetSpec(
                table, resolved.targets(), implied ? TaskKind.REGRESSION : roles.task(), choices, inputs, findings);
        ColumnIndex header = new ColumnIndex(table.source(), table.layout());
        boundTargets = targets.targets().stream()
                .map(target -> BoundTarget.of(target, name -> table.column(header.find(name)), findings))
                .toList();
        int index = resolved.indexOf(RowRole.EXPOSURE);
        exposure = index < 0 ? null : exposure(table.column(index), findings);
        targetReason = resolved.targetReason();
        taskReason = implied ? new Warning("as " + demands.values() + " needs") : targets.reason();
    }

    private NumericColumn exposure(Column column, CellProblems findings) {
        NumericColumn input = new NumericColumn(
                column.name(),
                ColumnKind.NUMBER,
                InferredColumnType.of(column, ColumnKind.NUMBER).unit(),
                false,
                InputColumnSelector.spelling(column, ColumnKind.NUMBER));
        ParsedRows.checkExposure(table, column, SchemaReader.bind(input, column, findings), false, findings);
        return input;
    }

    @Override
    public List<Target> targets() {
        return targets.targets();
    }

    @Override
    public List<BoundTarget> boundTargets() {
        return boundTargets;
    }

    @Override
    public Warning targetReason() {
        return targetReason;
    }

    @Override
    public Warning taskReason() {
        return taskReason;
    }

    @Override
    public Learned learn(int[] train) {
        List<Target> learnedTargets = targets.learn(train);
        InputColumnSelector.Learned learned = inputs.learn(train, Map.of());
        InputColumnSelector.requireFeature(learned, table);
        if (exposure != null) {
            learned.features().add(exposure);
            learned.leftOut().remove(exposure.name());
        }
        return new Learned(
                new Schema(
                        table.layout().names(),
                        table.layout().named(),
                        learned.features(),
                        learnedTargets,
                        learned.leftOut(),
                        learned.constants(),
                        table.options().missing(),
                        table.options().notMissing()),
                Stream.concat(targets.warnings().stream(), learned.warnings().stream())
                        .toList());
    }
}
