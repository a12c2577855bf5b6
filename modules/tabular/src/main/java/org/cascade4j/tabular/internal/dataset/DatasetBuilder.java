package org.cascade4j.tabular.internal.dataset;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.data.Holdout;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.read.Layout;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.cascade4j.tabular.internal.schema.CellProblems;
import org.cascade4j.tabular.internal.schema.ParsedRows;
import org.cascade4j.tabular.internal.schema.RowWarnings;
import org.cascade4j.tabular.internal.schema.Schema;
import org.cascade4j.tabular.internal.schema.Target;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.ColumnIndex;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * A table whose columns' kinds and roles are settled. Kinds are a matter of spelling and are judged on the whole file;
 * all that a model keeps is learned from the training rows of a {@link DataSplits}. Safe for several threads.
 */
public final class DatasetBuilder {
    private final Table table;
    private final ColumnIndex header;
    private final ColumnRoles roles;
    private final ResolvedRoles cast;
    private final TargetSpec goal;
    private final InputColumnSelector inputs;
    private final IntToDoubleFunction firstTarget;
    private final IntToDoubleFunction rowWeights;
    private final int[] usable;

    private DatasetBuilder(Table table, ColumnRoles roles, ResolvedRoles cast, Consumer<String> warn) {
        this.table = table;
        this.roles = roles;
        this.cast = cast;
        header = new ColumnIndex(table.source(), table.layout());
        CellProblems findings =
                new CellProblems(table, "; --missing takes it as no value, and --categorical the column as levels");
        goal = TargetSpec.of(table, cast, roles, findings);
        inputs = new InputColumnSelector(table, cast, roles.matchCase(), findings);
        rowWeights = SampleWeights.ofRows(table, cast.weight(), findings);
        List<IntToDoubleFunction> targets = goal.targets().stream()
                .map(target -> target.bind(this::column, findings))
                .toList();
        firstTarget = targets.get(0);
        findings.bad().check();
        RowWarnings remarks = new RowWarnings();
        IntPredicate lacksTarget = row -> targets.stream().anyMatch(target -> Double.isNaN(target.applyAsDouble(row)));
        usable = IntStream.range(0, table.size())
                .filter(row ->
                        remarks.admits(table, findings.bad(), lacksTarget, row) && rowWeights.applyAsDouble(row) > 0)
                .toArray();
        remarks.tell(warn);
        if (usable.length == 0) {
            throw new InvalidInputException(table.source() + " has no row with a target to learn from");
        }
    }

    /** Reads a whole file. At float32, a large table's fractions are held to that precision. */
    public static DatasetBuilder read(
            Source source, ReadOptions options, ColumnRoles roles, Precision precision, Consumer<String> warn) {
        try (TableReader reader = new TableReader(source, options, roles.mentioned(), warn)) {
            ResolvedRoles cast = ResolvedRoles.of(roles, reader.header());
            return new DatasetBuilder(reader.readAll(cast.selection(precision)), roles, cast, warn);
        }
    }

    private Column column(String name) {
        return table.column(header.find(name));
    }

    /** The rows that are not bad, and have a target and weight. */
    public int rows() {
        return usable.length;
    }

    /** Whether the file brings its own split, with columns ready for a network as they are. */
    public boolean isPrepared() {
        return table.layout().parts() != null;
    }

    /** Whether the file's columns go to the network as they are, as the papers' algorithms take Proben1's. */
    public boolean isUsedUnscaled(Settings settings) {
        return isPrepared() && settings.get(Setting.ALGORITHM) != Algorithm.AUTO;
    }

    /** Which target and task were taken, and why. */
    public List<String> reasons() {
        String names = cast.targets().size() > 6
                ? Texts.count(cast.targets().size(), "column")
                : cast.targets().stream()
                        .map(index -> Names.quote(table.column(index).name()))
                        .collect(Collectors.joining(", "));
        return List.of(
                "Target: " + names + (cast.targetReason().isEmpty() ? "" : " (" + cast.targetReason() + ")"),
                "Task: " + Names.of(goal.task()) + " (" + goal.reason() + ")");
    }

    /** Splits as the file does or else as the settings ask. Files of validation or test rows take the place of its own. */
    public DataSplits problem(Settings settings, @Nullable HoldoutTable validation, @Nullable HoldoutTable test) {
        Layout.Parts parts = table.layout().parts();
        if (parts == null) {
            return problem(usable, new int[0], new int[0], settings, validation, test);
        }
        int tested = parts.train() + parts.validation();
        return problem(
                between(0, parts.train()),
                between(parts.train(), tested),
                between(tested, table.size()),
                settings,
                validation,
                test);
    }

    private int[] between(int from, int to) {
        return Arrays.stream(usable).filter(row -> row >= from && row < to).toArray();
    }

    /** One fold of a cross-validation, whose rows are the test rows. */
    public DataSplits fold(Settings settings, int fold, int folds, @Nullable HoldoutTable validation) {
        if (folds > usable.length) {
            throw new InvalidInputException(table.source() + " has too few rows for " + folds + " folds");
        }
        Holdout split = Holdout.folds(targetsOf(usable), folds, settings.get(Setting.SEED))
                .get(fold);
        return problem(pick(usable, split.kept()), new int[0], pick(usable, split.held()), settings, validation, null);
    }

    private DataSplits problem(
            int[] pool,
            int[] ownValidation,
            int[] ownTest,
            Settings settings,
            @Nullable HoldoutTable validation,
            @Nullable HoldoutTable test) {
        int[] train = pool;
        int[] held = ownValidation;
        if (validation == null && held.length == 0) {
            Holdout holdout = Holdout.of(
                    targetsOf(pool),
                    goal.task() == Task.CLASSIFICATION,
                    settings.get(Setting.VALIDATION_FRACTION),
                    settings.get(Setting.SEED));
            train = pick(pool, holdout.kept());
            held = pick(pool, holdout.held());
        }
        if (train.length == 0) {
            throw new InvalidInputException(table.source() + " has no training rows");
        }
        double[] factors = SampleWeights.ofClasses(roles, goal.targets());
        if (roles.balanced()) {
            SampleWeights.balance(factors, train, firstTarget, rowWeights);
        }
        IntToDoubleFunction weights = weights(rowWeights, firstTarget, factors);
        List<Target> targets = goal.learn(this::column, train);
        InputColumnSelector.Learned learned = inputs.learn(train, weights);
        Schema schema = new Schema(
                table.layout().names(),
                table.layout().named(),
                learned.features(),
                targets,
                learned.leftOut(),
                table.options().missing());
        ParsedRows encoded = new ParsedRows(schema, table, true);
        List<String> warnings = learned.warnings();
        Dataset validationRows = validation == null
                ? selectIfAny(
                        encoded,
                        Arrays.stream(held)
                                .filter(row -> !encoded.hasUnseenClass(row))
                                .toArray(),
                        weights)
                : validationRows(validation.read(schema, warnings::add), schema, factors, warnings);
        Dataset testRows = test == null
                ? selectIfAny(encoded, ownTest, row -> 1)
                : admitted(test.read(schema, warnings::add), row -> true, row -> 1, warnings);
        return new DataSplits(schema, encoded.select(train, weights), validationRows, testRows, warnings);
    }

    private static IntToDoubleFunction weights(IntToDoubleFunction own, IntToDoubleFunction classes, double[] factors) {
        return Arrays.stream(factors).allMatch(factor -> factor == 1)
                ? own
                : row -> own.applyAsDouble(row) * factors[(int) classes.applyAsDouble(row)];
    }

    /** A validation file's rows have their own weights if it has that column. */
    private Dataset validationRows(ParsedRows rows, Schema schema, double[] factors, List<String> warnings) {
        Table other = rows.table();
        int column = cast.weight() < 0
                ? -1
                : new ColumnIndex(other.source(), other.layout())
                        .find(table.column(cast.weight()).name());
        IntToDoubleFunction own = SampleWeights.ofRows(other, column, rows.findings());
        rows.findings().bad().check();
        List<String> classes = schema.targets().get(0).classes();
        List<String> keys = goal.targets().get(0).classes().stream()
                .map(label -> Texts.key(label, roles.matchCase()))
                .toList();
        double[] learnedFactors = classes.stream()
                .mapToDouble(label -> factors[keys.indexOf(Texts.key(label, roles.matchCase()))])
                .toArray();
        return admitted(
                rows,
                row -> !rows.hasUnseenClass(row) && own.applyAsDouble(row) > 0,
                weights(own, rows::firstTarget, learnedFactors),
                warnings);
    }

    private static Dataset admitted(
            ParsedRows rows, IntPredicate wanted, IntToDoubleFunction weights, List<String> warnings) {
        RowWarnings remarks = new RowWarnings();
        int[] kept = IntStream.range(0, rows.size())
                .filter(row -> remarks.admits(rows, row) && wanted.test(row))
                .toArray();
        remarks.tell(warnings::add);
        if (Arrays.stream(kept).allMatch(rows::hasUnseenClass)) {
            throw ParsedRows.noKnownTarget(rows.table().source());
        }
        return rows.select(kept, weights);
    }

    private static @Nullable Dataset selectIfAny(ParsedRows rows, int[] indices, IntToDoubleFunction weights) {
        return indices.length == 0 ? null : rows.select(indices, weights);
    }

    private double[] targetsOf(int[] rows) {
        return Arrays.stream(rows).mapToDouble(firstTarget).toArray();
    }

    private static int[] pick(int[] rows, int[] indices) {
        return Arrays.stream(indices).map(index -> rows[index]).toArray();
    }
}
