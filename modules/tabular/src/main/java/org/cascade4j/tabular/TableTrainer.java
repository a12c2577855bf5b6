package org.cascade4j.tabular;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.cascade4j.DivergedException;
import org.cascade4j.GrowthStep;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.internal.Trained;
import org.cascade4j.tabular.internal.dataset.ColumnRoles;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.dataset.HoldoutTable;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.read.Source;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Trains on a file as the command line does: it finds the format, encodes the columns and chooses the task. It is
 * immutable. A column is given by its name or its position from 1, and warnings about the file go to SLF4J.
 *
 * <p>Interrupting the thread that trains ends the run with the best network so far.
 */
public final class TableTrainer {
    private static final Logger LOG = LoggerFactory.getLogger(TableTrainer.class);

    private final Settings settings;
    private final ColumnRoles roles;
    private final ReadOptions options;
    private final Consumer<GrowthStep> listener;

    /** A trainer with the default settings, whose target is the last column. */
    public TableTrainer() {
        this(Settings.defaults());
    }

    /** A trainer with these settings, whose target is the last column. */
    public TableTrainer(Settings settings) {
        this(settings, ColumnRoles.GUESSED, ReadOptions.DEFAULTS, step -> {});
    }

    private TableTrainer(Settings settings, ColumnRoles roles, ReadOptions options, Consumer<GrowthStep> listener) {
        this.settings = settings;
        this.roles = roles;
        this.options = options;
        this.listener = listener;
    }

    /** Returns a trainer that predicts these columns. */
    public TableTrainer withTarget(String... columns) {
        return new TableTrainer(settings, roles.withTargets(List.of(columns)), options, listener);
    }

    /** Returns a trainer that leaves these columns out. */
    public TableTrainer withIgnored(String... columns) {
        return new TableTrainer(settings, roles.withIgnored(List.of(columns)), options, listener);
    }

    /** Returns a trainer that does this task, whatever the target's values suggest. */
    public TableTrainer withTask(Task task) {
        return new TableTrainer(settings, roles.withTask(task), options, listener);
    }

    /** Returns a trainer that also takes these spellings, such as {@code -200}, as no value. */
    public TableTrainer withMissing(String... tokens) {
        return new TableTrainer(settings, roles, options.following(List.of(tokens), false), listener);
    }

    /** Returns a trainer that also tells this listener of each size, on the thread that trains. */
    public TableTrainer withListener(Consumer<GrowthStep> added) {
        return new TableTrainer(settings, roles, options, listener.andThen(added));
    }

    /**
     * Trains on a file, holding out some of its rows to choose the size.
     *
     * @throws InvalidInputException if the file or the settings cannot be used
     * @throws DivergedException if training runs away
     */
    public TableModel fit(Path data) {
        return train(data, null);
    }

    /** As {@link #fit(Path)}, but trains on all of one file, and returns the size that does best on the other. */
    public TableModel fit(Path train, Path validation) {
        return train(train, new HoldoutTable(() -> Source.of(validation), options));
    }

    private TableModel train(Path data, @Nullable HoldoutTable validation) {
        DatasetBuilder builder =
                DatasetBuilder.read(Source.of(data), options, roles, settings.get(Setting.PRECISION), LOG::warn);
        Settings used = builder.isUsedUnscaled(settings) ? settings.with(Setting.STANDARDISE, false) : settings;
        DataSplits problem = builder.problem(used, validation, null);
        problem.warnings().forEach(LOG::warn);
        return new TableModel(Trained.fit(
                problem,
                used,
                checkpoint -> listener.accept(checkpoint.progress().latest()),
                null));
    }
}
