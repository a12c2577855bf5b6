package org.cascade4j.tabular;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cascade4j.DivergedException;
import org.cascade4j.GrowthStep;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Settings;
import org.cascade4j.internal.data.Direction;
import org.cascade4j.tabular.comparison.VariantResult;
import org.cascade4j.tabular.internal.plan.ColumnRoles;
import org.cascade4j.tabular.internal.plan.RowRole;
import org.cascade4j.tabular.internal.plan.TaskKind;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.TableSource;

/**
 * Trains on a table: it settles the columns' kinds and the task, splits the rows, and grows a model. The command line
 * trains through this class. It is immutable, and a column is given by its name or its position from 1.
 *
 * <pre>{@code
 * TrainingResult result = new TableTrainer().withTarget("churned").withGroup("customer").train(TableSource.of(file));
 * }</pre>
 *
 * <p>Interrupting the thread that trains ends the run with the best model so far.
 */
public final class TableTrainer {
    private final TrainingOptions options;

    /** A trainer with the default settings, whose target is the last column. */
    public TableTrainer() {
        this(Settings.defaults());
    }

    /** A trainer with these settings, whose target is the last column. */
    public TableTrainer(Settings settings) {
        options = new TrainingOptions(settings);
    }

    private TableTrainer(TrainingOptions original, Consumer<TrainingOptions> change) {
        options = original.copy();
        change.accept(options);
    }

    TrainingOptions options() {
        return options;
    }

    private TableTrainer withRoles(ColumnRoles roles) {
        return new TableTrainer(options, copy -> copy.roles = roles);
    }

    /** Returns a trainer with these settings in place of its own. */
    public TableTrainer withSettings(Settings settings) {
        return new TableTrainer(options, copy -> copy.settings = settings);
    }

    /** Returns a trainer that predicts these columns. */
    public TableTrainer withTarget(String... columns) {
        return withRoles(options.roles.withTargets(List.of(columns)));
    }

    /** Returns a trainer that leaves these columns out. */
    public TableTrainer withIgnored(String... columns) {
        return withRoles(options.roles.withIgnored(List.of(columns)));
    }

    /** Returns a trainer that does this task, whatever the target's values suggest. */
    public TableTrainer withTask(Task task) {
        return withRoles(options.roles.withTask(TaskKind.valueOf(task.name())));
    }

    /**
     * Returns a trainer that also takes these columns as this kind, and keeps them even if they look like IDs.
     *
     * @throws InvalidInputException if one was already given another kind
     */
    public TableTrainer withColumnKind(ColumnKind kind, String... columns) {
        return withRoles(options.roles.withKind(kind, List.of(columns)));
    }

    /**
     * Returns a trainer whose model's prediction also never falls as one of these columns rises and the others stay as they are. Of
     * two classes, that is the probability of the second in sorted order. It is for numbers, booleans and dates, under {@code auto}.
     *
     * @throws InvalidInputException if one is already decreasing
     */
    public TableTrainer withIncreasing(String... columns) {
        return withRoles(options.roles.withDirection(Direction.INCREASING, List.of(columns)));
    }

    /**
     * As {@link #withIncreasing}, for a prediction that never rises.
     *
     * @throws InvalidInputException if one is already increasing
     */
    public TableTrainer withDecreasing(String... columns) {
        return withRoles(options.roles.withDirection(Direction.DECREASING, List.of(columns)));
    }

    /** Returns a trainer that, if true, keeps levels apart that differ only in letter case. */
    public TableTrainer withMatchCase(boolean matchCase) {
        return withRoles(options.roles.withMatchCase(matchCase));
    }

    /** Returns a trainer that also takes these spellings, such as {@code -200}, as no value, in all of its tables. */
    public TableTrainer withMissing(String... tokens) {
        return new TableTrainer(
                options,
                copy -> copy.missing =
                        Stream.concat(copy.missing.stream(), Stream.of(tokens)).toList());
    }

    /** Returns a trainer that weights the rows by this column, in training and in the metrics. 2 counts a row twice. */
    public TableTrainer withWeight(String column) {
        return withRoles(options.roles.with(RowRole.WEIGHT, column));
    }

    /**
     * Returns a trainer that also multiplies the weight of this class's rows in training. That raises the class's
     * predicted probabilities; to flag more rows and keep them calibrated, lower the threshold instead.
     */
    public TableTrainer withClassWeight(String label, double weight) {
        return withRoles(options.roles.withClassWeight(label, weight));
    }

    /** Returns a trainer that weights the classes so that each counts the same; see {@link #withClassWeight}. */
    public TableTrainer withBalancedClasses() {
        return withRoles(options.roles.withBalancedClasses());
    }

    /**
     * Returns a trainer that keeps the rows with one value of this column, such as a customer's, on one side of every
     * split. The column is no input, unless it is given a kind.
     */
    public TableTrainer withGroup(String column) {
        return withRoles(options.roles.with(RowRole.GROUP, column));
    }

    /** Returns a trainer that validates on the latest rows, by this column of dates or numbers. It stays an input. */
    public TableTrainer withTime(String column) {
        return withRoles(options.roles.with(RowRole.TIME, column));
    }

    /**
     * Returns a trainer that takes the rows which agree in these columns as one series over the table's dates, in place of what it
     * would infer. Naming the date column alone makes the table one series.
     */
    public TableTrainer withSeries(String column, String... more) {
        return new TableTrainer(
                options,
                copy -> copy.series =
                        Stream.concat(Stream.of(column), Stream.of(more)).toList());
    }

    /** Returns a trainer that takes no rows as series. Its model keeps no history, and has every export. */
    public TableTrainer withoutSeries() {
        return new TableTrainer(options, copy -> copy.series = List.of());
    }

    /**
     * Returns a trainer whose model predicts a rate times this column, such as the years insured. The loss is
     * Poisson unless it is set to Tweedie.
     */
    public TableTrainer withExposure(String column) {
        return withRoles(options.roles.with(RowRole.EXPOSURE, column));
    }

    /** Returns a trainer that learns from all of its table, and chooses the size on these rows. */
    public TableTrainer withValidation(TableSource rows) {
        return new TableTrainer(options, copy -> copy.validation = rows);
    }

    /** Returns a trainer that also measures the finished model on these rows. */
    public TableTrainer withTest(TableSource rows) {
        return new TableTrainer(options, copy -> copy.test = rows);
    }

    /**
     * Returns a trainer that goes on growing this model, and keeps it as it is if that does not help. The model's
     * columns, targets, algorithm and loss carry over, and its categories take on new levels.
     */
    public TableTrainer withInitialModel(TableModel model) {
        return new TableTrainer(options, copy -> copy.initialModel = model);
    }

    /**
     * Returns a trainer that saves its model to this file, and refuses before any work if it could not. After each size
     * it writes a checkpoint beside it, with {@code .checkpoint} added to the name, which is removed when the run ends
     * by itself. The file replaces only an earlier model, and not even that if the run is interrupted: see {@link
     * TrainingResult#modelFile}.
     */
    public TableTrainer withModelFile(Path file) {
        return new TableTrainer(options, copy -> copy.modelFile = file);
    }

    /** Returns a trainer whose {@linkplain #withModelFile file}, if true, replaces a file of any kind. */
    public TableTrainer withForce(boolean force) {
        return new TableTrainer(options, copy -> copy.force = force);
    }

    /** Returns a trainer that, if true, goes on from the checkpoint beside {@linkplain #withModelFile its file}. */
    public TableTrainer withResume(boolean resume) {
        return new TableTrainer(options, copy -> copy.resume = resume);
    }

    /**
     * Returns a trainer that writes the checkpoint after a size only if this long has passed since the start, or since it last did. By default it
     * writes after each size. A run that is cancelled, runs out of time or fails always leaves its latest size.
     */
    public TableTrainer withCheckpointInterval(Duration interval) {
        return new TableTrainer(options, copy -> copy.checkpointInterval = interval);
    }

    /** Returns a trainer that also tells this listener of each size, on the thread that trains. */
    public TableTrainer withListener(Consumer<GrowthStep> added) {
        return new TableTrainer(options, copy -> copy.sizeListener = copy.sizeListener.andThen(added));
    }

    /** Returns a trainer that tells this listener, in place of SLF4J, of its warnings and its progress. */
    public TableTrainer withProgress(TrainingListener listener) {
        return new TableTrainer(options, copy -> copy.progress = listener);
    }

    /**
     * Trains on a table, and returns the model with what was made of the table, the warnings and the metrics.
     *
     * @throws InvalidInputException if the table or the settings cannot be used
     * @throws DivergedException if training runs away
     */
    public TrainingResult train(TableSource data) {
        return new TrainingJob(options).run(data);
    }

    /** As {@link #train}, but returns the model alone. */
    public TableModel fit(TableSource data) {
        return train(data).model();
    }

    /** As {@link #fit(TableSource)}, for a file whose format and spelling are worked out from its content. */
    public TableModel fit(Path data) {
        return fit(TableSource.of(data));
    }

    /** As {@link #fit(Path)}, but trains on all of one file, and returns the size that does best on the other. */
    public TableModel fit(Path train, Path validation) {
        return withValidation(TableSource.of(validation)).fit(train);
    }

    /** Cross-validates these settings over this many folds, as a {@link Comparison} of one variant does. */
    public VariantResult crossValidate(TableSource data, int folds) {
        return new Comparison(this).withFolds(folds).run(data).variants().get(0);
    }
}
