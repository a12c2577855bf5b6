package org.cascade4j.tabular.internal.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Loss;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.plan.Holdout;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.plan.Splitter;
import org.cascade4j.internal.train.forecast.KeyColumns;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.schema.BoundTarget;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.RowWarnings;
import org.cascade4j.tabular.internal.schema.RowWeights;
import org.cascade4j.tabular.internal.schema.SchemaReader;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/**
 * A table whose columns' kinds and roles are settled, and from which {@link DataSplits} are made. All that a model keeps
 * is learned without the test rows. Safe for several threads.
 */
public final class DatasetBuilder {
    private static final int[] NO_ROWS = {};
    private static final int MAX_TARGETS_NAMED = 6;

    private final Table table;
    private final ColumnIndex header;
    private final ColumnRoles roles;
    private final ResolvedRoles resolved;

    /** Those still to be given to the schema. A stored one has its own. */
    private final Map<String, Direction> directions;

    private final TargetDemands demands;
    private final SchemaLearner learner;
    private final @Nullable TrainingProfile earlier;
    private final @Nullable Schema initialSchema;
    private final Consumer<String> phase;
    private final IntToDoubleFunction firstTarget;
    private final IntToDoubleFunction rowWeights;
    private final SplitKeys keys;

    /** The rows that are not bad, and have a target and a weight. */
    private final int[] usable;

    private final List<Warning> rowWarnings;
    private @Nullable Splitter splitter;

    /**
     * How a table is to be read.
     *
     * @param precision at float32, a large table's fractions are held to that precision
     * @param initial a model that is to go on growing, whose columns the table must have
     * @param planned the columns of the checkpoint that is resumed
     */
    public record Request(
            ColumnRoles roles,
            TargetDemands demands,
            Precision precision,
            @Nullable TrainedModel initial,
            Plan.@Nullable Columns planned) {

        /** The one that the table is read by, if it is not to be inferred. */
        private @Nullable Schema schema() {
            return planned != null ? planned.schema() : initial == null ? null : initial.schema();
        }
    }

    /** The rows to train on, and those that the table itself sets apart. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Parts(int[] train, int[] validation, int[] test) {}

    private DatasetBuilder(TableReader reader, Request request, Consumer<Warning> warn, Consumer<String> phase) {
        this.phase = phase;
        TrainedModel initial = request.initial();
        Plan.Columns planned = request.planned();
        if (planned != null) {
            roles = PlannedSchema.roles(request.roles(), planned, reader.header(), reader.options());
        } else if (initial != null) {
            roles = InheritedSchema.roles(request.roles(), initial, reader.header(), reader.options());
        } else {
            roles = request.roles();
        }
        header = reader.header();
        resolved = ResolvedRoles.of(roles, reader.header());
        directions = request.schema() == null ? Constraints.byName(roles, header) : Map.of();
        demands = request.demands();
        earlier = initial == null ? null : initial.profile();
        initialSchema = initial == null ? null : initial.schema();
        resolved.kinds().forEach((column, kind) -> {
            if (kind == ColumnKind.TEXT) {
                reader.keepAllWords(column);
            }
        });
        table = reader.readAll(resolved.selection(request.precision()));
        phase.accept("type");
        CellProblems findings;
        if (planned != null) {
            PlannedSchema stored = new PlannedSchema(planned, table);
            findings = stored.findings();
            learner = stored;
        } else if (initial == null) {
            findings = CellProblems.inTraining(table);
            learner = new InferredSchema(table, roles, resolved, demands, findings);
        } else {
            InheritedSchema inherited = new InheritedSchema(initial, table, resolved);
            findings = inherited.findings();
            learner = inherited;
        }
        List<BoundTarget> targets = learner.boundTargets();
        firstTarget = targets.get(0).values();
        rowWeights = RowWeights.of(table, resolved.indexOf(RowRole.WEIGHT), findings);
        keys = SplitKeys.of(table, resolved, findings, warn);
        demands.check(table, targets, findings);
        findings.bad().check();
        RowWarnings remarks = new RowWarnings();
        usable = remarks.admitAll(table, findings.bad(), targets, rowWeights);
        rowWarnings = remarks.warnings();
        rowWarnings.forEach(warn);
        if (usable.length == 0) {
            throw new InvalidInputException(table.source() + " has no row with a target to learn from");
        }
    }

    /** Reads a whole table. */
    public static DatasetBuilder read(TableSource source, Request request, Consumer<Warning> warn) {
        return read(source, request, warn, phase -> {});
    }

    /** The same, and it names each phase that it enters after the cells are read. */
    public static DatasetBuilder read(
            TableSource source, Request request, Consumer<Warning> warn, Consumer<String> phase) {
        Schema schema = request.schema();
        try (TableReader reader = schema == null
                ? new TableReader(source, request.roles().mentioned(), warn)
                : SchemaReader.open(schema, source, warn)) {
            return new DatasetBuilder(reader, request, warn, phase);
        }
    }

    /** Whether the file brings its own split, with columns ready for a network as they are. */
    public boolean isPrepared() {
        return table.layout().parts() != null;
    }

    /** Those of the reading's warnings that count rows. */
    public List<Warning> rowWarnings() {
        return rowWarnings;
    }

    TargetDemands demands() {
        return demands;
    }

    public String targetNames() {
        return resolved.targets().size() > MAX_TARGETS_NAMED
                ? Texts.count(resolved.targets().size(), "column")
                : resolved.targets().stream()
                        .map(index -> Names.quote(table.column(index).name()))
                        .collect(Collectors.joining(", "));
    }

    public Warning targetReason() {
        return learner.targetReason();
    }

    public Warning taskReason() {
        return learner.taskReason();
    }

    /** All the rows, split only as the file does. Tables of validation or test rows take the place of its own. */
    public DataSplits splits(Settings settings, @Nullable HoldoutTable validation, @Nullable HoldoutTable test) {
        return splits(ownParts(), settings, validation, test);
    }

    /** Where the time, the IDs and any series are among the model's columns. The series are as {@code TrainingOptions} has them. */
    public KeyColumns rowKeys(DataSplits splits, @Nullable List<String> series) {
        List<InputColumn> features = splits.schema().features();
        List<String> names = splits.schema().featureColumns();
        List<Integer> given = new ArrayList<>();
        for (String column : series == null ? List.<String>of() : series) {
            String name = table.column(header.require(column)).name();
            if (!names.contains(name)) {
                throw new InvalidInputException(Names.quote(name) + " cannot tell series apart, as it is no input: "
                        + splits.schema().leftOut().getOrDefault(name, "the target"));
            }
            given.add(names.indexOf(name));
        }
        String time = nameOf(RowRole.TIME);
        return new KeyColumns(
                time == null ? -1 : names.indexOf(time),
                given.isEmpty() ? null : given,
                series == null || !series.isEmpty(),
                IntStream.range(0, names.size())
                        .filter(column -> features.get(column) instanceof CategoricalColumn
                                && Identifiers.isNamedLikeId(names.get(column)))
                        .boxed()
                        .toList());
    }

    /** One fold of a cross-validation, whose rows are the test rows. */
    public DataSplits fold(Settings settings, int fold, int folds, @Nullable HoldoutTable validation) {
        return testedOn(
                splitter(settings).folds(folds, settings.get(Setting.SEED)).get(fold), settings, validation);
    }

    /** A split whose test rows are one of this many equal parts: the latest, if the rows have times. */
    public DataSplits holdingOut(Settings settings, int parts, @Nullable HoldoutTable validation) {
        return keys.times() == null
                ? fold(settings, 0, parts, validation)
                : testedOn(splitter(settings).holdout(1.0 / parts, settings.get(Setting.SEED)), settings, validation);
    }

    private DataSplits testedOn(Holdout split, Settings settings, @Nullable HoldoutTable validation) {
        if (split.held().length == 0) {
            throw new InvalidInputException(table.source() + " has too few rows to set any apart for testing");
        }
        return splits(
                new Parts(pick(usable, split.kept()), NO_ROWS, pick(usable, split.held())), settings, validation, null);
    }

    private synchronized Splitter splitter(Settings settings) {
        if (splitter == null) {
            splitter = Splitter.of(splits(new Parts(usable, NO_ROWS, NO_ROWS), settings, null, null)
                    .train());
        }
        return splitter;
    }

    private Parts ownParts() {
        Layout.Parts parts = table.layout().parts();
        if (parts == null) {
            return new Parts(usable, NO_ROWS, NO_ROWS);
        }
        int firstTest = parts.train() + parts.validation();
        return new Parts(
                between(0, parts.train()), between(parts.train(), firstTest), between(firstTest, table.size()));
    }

    private int[] between(int from, int to) {
        return Arrays.stream(usable).filter(row -> row >= from && row < to).toArray();
    }

    private DataSplits splits(
            Parts parts, Settings settings, @Nullable HoldoutTable validation, @Nullable HoldoutTable test) {
        if (parts.train.length == 0) {
            throw new InvalidInputException(table.source() + " has no training rows");
        }
        SchemaLearner.Learned unfitted = constrained(learner.learn(parts.train));
        if (settings.get(Setting.ALGORITHM) == Algorithm.COMPACT) {
            unfitted = SparseInputs.leftOutOf(unfitted, name -> resolved.kinds().containsKey(header.find(name)));
        }
        ClassWeights ofAllClasses = ClassWeights.of(roles, learner.targets(), parts.train, firstTarget, rowWeights);
        IntToDoubleFunction weights = ofAllClasses.times(rowWeights, firstTarget);

        SparseInputs sparse = fitSparse(unfitted.schema(), parts.train);
        SchemaLearner.Learned learned = sparse.applyTo(
                unfitted,
                name -> resolved.kinds().containsKey(header.find(name))
                        || table.column(header.find(name)).declaration().kind() != null);
        Schema schema = learned.schema();
        Constraints.requireKept(schema, settings);
        ClassWeights classWeights = ofAllClasses.restrictedTo(
                schema.targets().get(0), learner.targets().get(0));
        ParsedRows rows = new ParsedRows(
                schema,
                table,
                true,
                sparse.outOfFold(row -> Arrays.binarySearch(parts.train, row) >= 0, keys.groups(), keys.times()));
        TrainingProfile profile = profile(rows, parts.train, settings, classWeights);
        Dataset all = rows.dataset(profile.exposureColumn());
        List<Warning> warnings = new ArrayList<>(learned.warnings());
        int[] known = Arrays.stream(parts.validation)
                .filter(row -> !rows.hasUnseenClass(row))
                .toArray();
        Dataset validationRows = validation != null
                ? validation.read(schema, profile, demands, classWeights, warnings::add)
                : known.length == 0 ? null : all.select(known, weights);
        Dataset testRows = test != null
                ? test.read(schema, profile, null, classWeights, warnings::add)
                : parts.test.length == 0 ? null : all.select(parts.test, rowWeights);
        Dataset train = new Dataset(all.rows(), all.columns(), all.classes(), keys.groups(), keys.times())
                .select(parts.train, weights);
        return new DataSplits(
                schema, profile, train, validationRows, testRows, classWeights, warnings, null, train.size(), sparse);
    }

    private SchemaLearner.Learned constrained(SchemaLearner.Learned learned) {
        return new SchemaLearner.Learned(
                Constraints.applyTo(learned.schema(), directions, exposureColumn()), learned.warnings());
    }

    private SparseInputs fitSparse(Schema schema, int[] train) {
        if (schema.sparseColumns().isEmpty()) {
            return new SparseInputs(Map.of());
        }
        phase.accept(SparseInputs.PHASE);
        ParsedRows rows = new ParsedRows(schema.withUnfittedLayers(), table, true);
        Dataset all = rows.dataset(exposureColumn());
        Dataset data =
                new Dataset(rows, all.columns(), all.classes(), keys.groups(), keys.times()).select(train, rowWeights);
        return SparseInputs.fit(schema, rows, train, data, initialSchema);
    }

    private @Nullable String exposureColumn() {
        return earlier == null ? nameOf(RowRole.EXPOSURE) : earlier.exposureColumn();
    }

    private TrainingProfile profile(ParsedRows rows, int[] train, Settings settings, ClassWeights classWeights) {
        String exposure = exposureColumn();
        Loss loss = settings.find(Setting.LOSS).orElse(Loss.SQUARED);
        return new TrainingProfile(
                Profiler.ranges(rows, train, earlier),
                Profiler.baseline(rows, train, rowWeights, rows.indexOf(exposure), loss),
                nameOf(RowRole.WEIGHT),
                exposure,
                nameOf(RowRole.GROUP),
                nameOf(RowRole.TIME),
                classWeights.areUsed());
    }

    private @Nullable String nameOf(RowRole role) {
        int index = resolved.indexOf(role);
        return index < 0 ? null : table.column(index).name();
    }

    private static int[] pick(int[] rows, int[] indices) {
        return Arrays.stream(indices).map(index -> rows[index]).toArray();
    }
}
