package org.cascade4j.tabular;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.LossStep;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.plan.Plan;
import org.cascade4j.internal.train.ExtrapolatingRun;
import org.cascade4j.internal.train.TrainingRun;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.io.AtomicFile;
import org.cascade4j.tabular.internal.plan.DataSplits;
import org.cascade4j.tabular.internal.plan.DatasetBuilder;
import org.cascade4j.tabular.internal.plan.ShardedReading;
import org.cascade4j.tabular.internal.plan.SparseInputs;
import org.cascade4j.tabular.internal.store.CheckpointKeeper;
import org.cascade4j.tabular.internal.store.InterruptedRun;
import org.cascade4j.tabular.internal.store.ModelFile;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** One run of a {@link TableTrainer}, from its table to its result. */
final class TrainingJob implements Monitor {

    private final TrainingOptions options;
    private final TrainingListener listener;
    private final List<Warning> warnings = new ArrayList<>();
    private final PhaseClock clock = new PhaseClock();
    private @Nullable CheckpointKeeper checkpoints;
    private Plan.@Nullable Columns columns;

    TrainingJob(TrainingOptions options) {
        this.options = options;
        listener = options.progress;
    }

    TrainingResult run(TableSource data) {
        CompletableFuture<?> started = TrainingRun.warmUp();
        try (CheckpointKeeper keeper = openCheckpoints()) {
            checkpoints = keeper;
            Checkpoint paused = keeper == null ? null : keeper.paused();
            return Parallel.on(TrainingRun.threads(options.settings), () -> train(data, paused));
        } finally {
            started.join();
        }
    }

    private @Nullable CheckpointKeeper openCheckpoints() {
        Path file = options.modelFile;
        if (file == null && options.resume) {
            throw new InvalidInputException("resuming needs the model file that the checkpoint lies beside");
        } else if (file == null) {
            return null;
        }
        AtomicFile.requireWritable(file);
        if (!options.force) {
            ModelFile.KIND.requireReplaceable(file);
        }
        return AtomicFile.isDevice(file)
                ? null
                : new CheckpointKeeper(file, options.resume, options.checkpointInterval, this::warn);
    }

    private TrainingResult train(TableSource data, @Nullable Checkpoint paused) {
        working("reading the table", 0);
        try (ShardedReading shards = ShardedReading.of(data).orElse(null)) {
            return shards == null ? trainHere(data, paused) : trainOnShards(shards, paused);
        }
    }

    private DatasetBuilder read(TableSource data, @Nullable Checkpoint paused, Consumer<Warning> warn) {
        TrainingOptions reading = paused == null ? options : options.withTaskOf(paused);
        Plan plan = paused == null ? null : paused.plan();
        Settings settings = plan == null ? options.settings : plan.settings();
        phase("read");
        return DatasetBuilder.read(
                options.withMissing(data),
                reading.request(
                        List.of(settings), settings.get(Setting.PRECISION), plan == null ? null : plan.columns()),
                warn,
                this::phase);
    }

    private TrainingResult trainHere(TableSource data, @Nullable Checkpoint paused) {
        DatasetBuilder builder = read(data, paused, this::warn);
        Settings settings = options.settingsFor(options.settings, builder);
        DataSplits splits =
                builder.splits(settings, options.holdout(options.validation), options.holdout(options.test));
        return train(builder, settings, splits, paused);
    }

    private TrainingResult trainOnShards(ShardedReading shards, @Nullable Checkpoint paused) {
        DatasetBuilder first = read(shards.sample(), paused, warning -> {});
        Settings settings = options.settingsFor(options.settings, first);
        working("reading the table", 0.3);
        shards.addMissingLabels(first, first.splits(settings, null, null));
        List<Warning> ofSample = new ArrayList<>();
        DatasetBuilder builder = read(shards.sample(), paused, ofSample::add);
        // The shards count their own rows.
        ofSample.removeAll(builder.rowWarnings());
        ofSample.forEach(this::warn);
        working("reading the table", 0.7);
        DataSplits splits =
                builder.splits(settings, options.holdout(options.validation), options.holdout(options.test));
        return train(builder, settings, shards.wholeTable(builder, splits, this::warn), paused);
    }

    private TrainingResult train(
            DatasetBuilder builder, Settings settings, DataSplits splits, @Nullable Checkpoint paused) {
        DataSummary summary = new DataSummary(builder, splits);
        Plan.Columns planned =
                paused == null || paused.plan() == null ? null : paused.plan().columns();
        List<String> series = options.series == null && planned != null ? planned.series() : options.series;
        columns = new Plan.Columns(splits.schema(), splits.profile(), series);
        listener.dataPrepared(summary);
        splits.warnings().forEach(this::warn);
        settings.ignored().forEach(key -> warn(TrainingOptions.ignoredSetting(key, settings)));
        if (splits.profile().classWeighted()) {
            warn(Evaluator.CLASS_WEIGHTS_SHIFT);
        }
        if (settings.get(Setting.ALGORITHM) == Algorithm.COMPACT) {
            listener.noted("A teacher is grown first. The sizes that follow are its own, not the compact model's.");
        }
        if (paused != null) {
            listener.noted(
                    "Resuming from " + Words.count(paused.progress().latest().hiddenUnits(), "hidden unit")
                            + (paused.lacksPlan()
                                    ? " of an earlier release, which are first trained again on this table"
                                    : ""));
        }
        long start = System.nanoTime();
        ExtrapolatingRun prepared = options.run(settings, splits, builder.rowKeys(splits, series), this);
        ExtrapolatingRun.Outcome run = prepared.run(splits.train(), splits.whole(), splits.validation(), paused);
        double seconds = (System.nanoTime() - start) * 1e-9 + clock.seconds(SparseInputs.PHASE);
        phase("calibrate");
        working("calibrating and saving", 0);
        TableModel model = new TableModel(prepared.calibrated(run, splits.train(), splits.whole() == null)
                .withColumns(splits.schema(), splits.profile()));
        phase("save");
        Path saved = save(model, paused != null);
        return new TrainingResult(
                model,
                saved,
                summary,
                seconds,
                clock.end(),
                warnings,
                new SplitEvaluator(
                        model,
                        splits,
                        run.grown().train(),
                        run.grown().heldOut(),
                        run.backtests(),
                        Parallel.threads()));
    }

    /** Returns where the model went, if anywhere. */
    private @Nullable Path save(TableModel model, boolean resumed) {
        Path wanted = options.modelFile;
        if (wanted == null) {
            return null;
        }
        StopReason reason = model.model().stopReason();
        Path file = reason == StopReason.INTERRUPTED ? InterruptedRun.placeOfModel(wanted, resumed) : wanted;
        AtomicFile.write(file, model::save);
        if (!file.equals(wanted)) {
            warn(new Warning("the run was interrupted, so " + Words.printable(wanted.toString())
                    + " is left as it was, and the best model so far is " + Words.printable(file.toString())));
        }
        if (checkpoints != null) {
            checkpoints.finish(reason).ifPresent(listener::checkpointKept);
        }
        return file;
    }

    @Override
    public void sizeTrained(Checkpoint checkpoint) {
        if (checkpoints != null) {
            checkpoints.save(checkpoint, requireNonNull(columns));
        }
        options.sizeListener.accept(checkpoint.progress().latest());
        listener.sizeTrained(checkpoint.progress().latest());
    }

    @Override
    public void phase(String name) {
        clock.begin(name);
    }

    @Override
    public void checked(LossStep step) {
        listener.checked(step);
    }

    @Override
    public void working(String activity, double share) {
        listener.working(activity, share);
    }

    @Override
    public void engineChosen(String why) {
        listener.noted(why);
    }

    @Override
    public void warn(Warning warning) {
        // A run may open several engines, each of which finds the same fault.
        if (!warnings.contains(warning)) {
            warnings.add(warning);
            listener.warned(warning);
        }
    }

    @Override
    public boolean interrupted() {
        return listener.cancelled();
    }
}
