package org.cascade4j.tabular;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.cascade4j.GrowthStep;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.train.ExtrapolatingRun;
import org.cascade4j.internal.train.forecast.KeyColumns;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.plan.ColumnRoles;
import org.cascade4j.tabular.internal.plan.DataSplits;
import org.cascade4j.tabular.internal.plan.DatasetBuilder;
import org.cascade4j.tabular.internal.plan.HoldoutTable;
import org.cascade4j.tabular.internal.plan.RowRole;
import org.cascade4j.tabular.internal.plan.TargetDemands;
import org.cascade4j.tabular.internal.plan.TaskKind;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** All that a {@link TableTrainer} was told. An instance is changed only between its copying and its first use. */
final class TrainingOptions {
    Settings settings;
    ColumnRoles roles = ColumnRoles.GUESSED;
    List<String> missing = List.of();

    /** The columns that tell series apart; empty if there are to be none, and null if they are to be inferred. */
    @Nullable
    List<String> series;

    @Nullable
    TableSource validation;

    @Nullable
    TableSource test;

    @Nullable
    TableModel initialModel;

    @Nullable
    Path modelFile;

    boolean resume;
    Duration checkpointInterval = Duration.ZERO;
    boolean force;
    Consumer<GrowthStep> sizeListener = step -> {};
    TrainingListener progress = new TrainingListener() {};

    TrainingOptions(Settings settings) {
        this.settings = settings;
    }

    TrainingOptions copy() {
        TrainingOptions copy = new TrainingOptions(settings);
        copy.roles = roles;
        copy.missing = missing;
        copy.series = series;
        copy.validation = validation;
        copy.test = test;
        copy.initialModel = initialModel;
        copy.modelFile = modelFile;
        copy.resume = resume;
        copy.checkpointInterval = checkpointInterval;
        copy.force = force;
        copy.sizeListener = sizeListener;
        copy.progress = progress;
        return copy;
    }

    /** These options with the task that a paused run's outputs are for, which its weights cannot change. */
    TrainingOptions withTaskOf(Checkpoint paused) {
        if (paused.lacksPlan() && !roles.directions().isEmpty()) {
            throw new InvalidInputException("cannot resume: the checkpoint has no increasing or decreasing column");
        } else if (!paused.lacksPlan() || roles.task() != null || settings.isSet(Setting.OUTPUT)) {
            return this;
        }
        TrainingOptions copy = copy();
        copy.roles = roles.withTask(
                paused.progress().best().output() == Output.LINEAR ? TaskKind.REGRESSION : TaskKind.CLASSIFICATION);
        return copy;
    }

    /** How the table to train on is read, as all these settings need it. */
    DatasetBuilder.Request request(Collection<Settings> all, Precision precision, Plan.@Nullable Columns planned) {
        TargetDemands demands = TargetDemands.of(all.stream().map(this::implied).toList());
        TrainedModel initial = initialModel == null ? null : initialModel.trained();
        return new DatasetBuilder.Request(roles, demands, precision, initial, planned);
    }

    @Nullable
    HoldoutTable holdout(@Nullable TableSource source) {
        return source == null ? null : new HoldoutTable(withMissing(source));
    }

    TableSource withMissing(TableSource source) {
        return source.withOptions(source.options().withMissing(missing.toArray(String[]::new)));
    }

    /** The settings with what the initial model and the exposure imply, where they were not set. */
    private Settings implied(Settings requested) {
        Settings resolved = requested;
        if (initialModel != null) {
            Settings before = initialModel.model().settings();
            for (Setting<?> setting : List.of(Setting.ALGORITHM, Setting.LOSS, Setting.LOG_TARGET)) {
                resolved = inherit(resolved, before, setting);
            }
        }
        return roles.rowRoles().containsKey(RowRole.EXPOSURE)
                ? resolved.withDefault(Setting.LOSS, Loss.POISSON)
                : resolved;
    }

    /** The settings with all that is implied, by the table too. */
    Settings settingsFor(Settings requested, DatasetBuilder builder) {
        Settings resolved = implied(requested);
        // The papers' algorithms take a prepared file's columns as they are.
        boolean unscaled =
                builder.isPrepared() && !resolved.get(Setting.ALGORITHM).buildsOnAuto();
        return unscaled && !resolved.isSet(Setting.STANDARDISE) ? resolved.with(Setting.STANDARDISE, false) : resolved;
    }

    private static <T> Settings inherit(Settings settings, Settings before, Setting<T> setting) {
        return settings.isSet(setting)
                ? settings
                : before.find(setting)
                        .map(value -> settings.with(setting, value))
                        .orElse(settings);
    }

    ExtrapolatingRun run(Settings resolved, DataSplits splits, KeyColumns keys, Monitor monitor) {
        return new ExtrapolatingRun(
                resolved, monitor, initialModel == null ? null : splits.asInitial(initialModel.trained()), keys);
    }

    static Warning ignoredSetting(String key, Settings settings) {
        return new Warning("the setting " + key + " has no effect on " + Words.of(settings.get(Setting.ALGORITHM))
                + " as it is set up, and is ignored");
    }
}
