package org.cascade4j.tabular.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.Background;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.schema.BoundTarget;
import org.cascade4j.tabular.internal.schema.CellEncoder;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.ColumnMatcher;
import org.cascade4j.tabular.internal.schema.Labels;
import org.cascade4j.tabular.internal.schema.Levels;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Phrases;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.ReadOptions;
import org.jspecify.annotations.Nullable;

/** The schema of a model that goes on growing: its own, with each category's new levels after the old ones, and then any column that has begun to vary. */
final class InheritedSchema implements SchemaLearner {
    private static final Warning REASON = new Warning("as the initial model has it");

    private final Schema initial;
    private final Table table;
    private final ParsedRows rows;
    private final InputColumnSelector leftOut;

    InheritedSchema(TrainedModel model, Table table, ResolvedRoles resolved) {
        initial = model.schema();
        this.table = table;
        rows = new ParsedRows(initial, table, true);
        rows.checkExposure(model.profile().exposureColumn(), false);
        Map<Integer, String> settled = resolved.unused();
        for (int index = 0; index < table.width(); index++) {
            if (!InputColumnSelector.isForWantOfValues(
                    initial.leftOut().getOrDefault(table.column(index).name(), ""))) {
                settled.put(index, "");
            }
        }
        leftOut = new InputColumnSelector(
                table, List.of(), settled, new ColumnChoices(resolved.kinds(), false, -1), findings());
        for (BoundTarget target : initial.isClassification() ? rows.boundTargets() : List.<BoundTarget>of()) {
            IntStream.range(0, table.size())
                    .filter(row -> target.values().applyAsDouble(row) == Labels.UNSEEN)
                    .forEach(
                            row -> findings()
                                    .bad()
                                    .add(
                                            row,
                                            () -> new Warning(
                                                    table.where(row, target.column())
                                                            + " is a class that the initial model lacks; only a new model can learn it")));
        }
    }

    /**
     * The user's roles with those that the model has: its targets and exposure, and its weights, groups and times where
     * the table has them. What would change the model's columns is refused.
     */
    static ColumnRoles roles(ColumnRoles given, TrainedModel model, ColumnIndex header, ReadOptions options) {
        return roles(
                given,
                new Plan.Columns(model.schema(), model.profile(), null),
                header,
                options,
                "the initial model %s, and growing it further cannot change that");
    }

    /** The same for any stored columns. The refusal is a format for what their model does. */
    static ColumnRoles roles(
            ColumnRoles given, Plan.Columns model, ColumnIndex header, ReadOptions options, String refusal) {
        Schema schema = model.schema();
        List<String> names = header.layout().names();
        UnaryOperator<String> inTable = new ColumnMatcher(schema, header, options, true).byPosition()
                ? column -> names.get(schema.columns().indexOf(column))
                : column -> header.find(column) < 0 ? column : names.get(header.find(column));
        List<String> targets = schema.targetColumns().stream().map(inTable).toList();
        Map<String, ColumnKind> inputs = new HashMap<>();
        schema.features().forEach(input -> inputs.put(inTable.apply(input.name()), input.kind()));
        UnaryOperator<String> named = column -> names.get(header.require(column));
        TrainingProfile profile = model.profile();
        String exposure = given.rowRoles().get(RowRole.EXPOSURE);
        require(
                refusal,
                given.targets().isEmpty()
                        || given.targets().stream().map(named).toList().equals(targets),
                "predicts " + Phrases.list(targets));
        require(
                refusal,
                given.task() == null || (given.task() == TaskKind.CLASSIFICATION) == schema.isClassification(),
                "does another task");
        require(
                refusal,
                exposure == null
                        || (profile.exposureColumn() != null
                                && named.apply(exposure).equals(inTable.apply(profile.exposureColumn()))),
                "has another exposure, or none");
        given.ignored().stream()
                .map(named)
                .forEach(name -> require(refusal, !inputs.containsKey(name), "reads " + Names.quote(name)));
        Constraints.byName(given, header)
                .forEach((name, direction) -> require(
                        refusal,
                        schema.features().stream()
                                .anyMatch(input -> input.direction() == direction
                                        && inTable.apply(input.name()).equals(name)),
                        "is not " + Names.of(direction) + " in " + Names.quote(name)));
        ColumnRoles roles = given.withTargets(targets);
        for (Map.Entry<String, ColumnKind> kind : given.kinds().entrySet()) {
            String name = named.apply(kind.getKey());
            require(
                    refusal,
                    targets.contains(name)
                            || InputColumnSelector.isForWantOfValues(
                                    schema.leftOut().getOrDefault(name, ""))
                            || inputs.get(name) == kind.getValue(),
                    "does not read " + Names.quote(name) + " as a " + Names.of(kind.getValue()));
        }
        // An input that also has another role, as the groups may, must still be read.
        for (Map.Entry<String, ColumnKind> input : inputs.entrySet()) {
            if (header.find(input.getKey()) >= 0
                    && (input.getValue() == ColumnKind.CATEGORY || input.getValue() == ColumnKind.TEXT)) {
                roles = roles.withKind(input.getValue(), List.of(input.getKey()));
            }
        }
        roles = inherit(roles, RowRole.WEIGHT, profile.weightColumn(), header);
        roles = inherit(roles, RowRole.GROUP, profile.groupColumn(), header);
        roles = inherit(roles, RowRole.TIME, profile.timeColumn(), header);
        return inherit(roles, RowRole.EXPOSURE, profile.exposureColumn(), header);
    }

    private static void require(String refusal, boolean agrees, String model) {
        if (!agrees) {
            throw new InvalidInputException(refusal.replace("%s", model));
        }
    }

    private static ColumnRoles inherit(ColumnRoles roles, RowRole role, @Nullable String column, ColumnIndex header) {
        return column == null || roles.rowRoles().containsKey(role) || header.find(column) < 0
                ? roles
                : roles.with(role, column);
    }

    /** A model whose typical rows also have the columns that a later schema adds, with the value that each had in its own rows. */
    static TrainedModel withAddedColumns(TrainedModel model, Schema later) {
        Schema own = model.schema();
        double[] values = later.features().stream()
                .skip(own.features().size())
                .mapToDouble(column -> CellEncoder.reader(column, new Missing(later.missing(), later.notMissing()))
                        .applyAsDouble(own.constants().getOrDefault(column.name(), "")))
                .map(value -> Double.isFinite(value) ? value : Double.NaN)
                .toArray();
        double[][] rows = Arrays.stream(model.typicalRows().rows())
                .map(row -> DoubleStream.concat(Arrays.stream(row), Arrays.stream(values))
                        .toArray())
                .toArray(double[][]::new);
        return model.withCalibration(new Background(rows), model.learnedRows(), model.intervals());
    }

    CellProblems findings() {
        return rows.findings();
    }

    @Override
    public List<Target> targets() {
        return initial.targets();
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
        List<InputColumn> features = new ArrayList<>(initial.features());
        for (int index = 0; index < features.size(); index++) {
            if (features.get(index) instanceof CategoricalColumn category) {
                features.set(index, withNewLevels(category, index, train));
            }
        }
        List<InputColumn> added = leftOut.learn(train, initial.constants()).features();
        features.addAll(added);
        Map<String, String> reasons = new LinkedHashMap<>(initial.leftOut());
        Map<String, String> constants = new HashMap<>(initial.constants());
        added.forEach(column -> {
            reasons.remove(column.name());
            constants.remove(column.name());
        });
        return new Learned(
                new Schema(
                        initial.columns(),
                        initial.named(),
                        features,
                        initial.targets(),
                        reasons,
                        constants,
                        table.options().missing(),
                        table.options().notMissing()),
                List.of());
    }

    private CategoricalColumn withNewLevels(CategoricalColumn category, int index, int[] train) {
        int[] unknown = Arrays.stream(train)
                .filter(row -> !(rows.input(index, row) >= 0))
                .toArray();
        Set<String> levels = new LinkedHashSet<>(category.levels());
        List<Levels.Level> added = new Levels(rows.column(index), category.matchCase()).in(unknown);
        added.stream().filter(Levels.Level::recurs).forEach(level -> levels.add(level.label()));
        int rare = (int) added.stream().filter(level -> !level.recurs()).count();
        return new CategoricalColumn(
                category.name(), List.copyOf(levels), rare, category.matchCase(), category.spelling());
    }
}
