package org.cascade4j.tabular;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.cascade4j.InvalidInputException;
import org.cascade4j.LossStep;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.Warning;
import org.cascade4j.spi.data.LearnedRows;
import org.cascade4j.spi.explain.Background;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.spi.interval.ConformalIntervals;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.shard.ShardedDataset;
import org.cascade4j.spi.training.TrainingResult.HeldOut;
import org.cascade4j.spi.training.TrainingRun;
import org.cascade4j.tabular.display.Words;
import org.cascade4j.tabular.internal.dataset.DataSplits;
import org.cascade4j.tabular.internal.dataset.DatasetBuilder;
import org.cascade4j.tabular.internal.dataset.ShardedReading;
import org.cascade4j.tabular.internal.store.CheckpointKeeper;
import org.cascade4j.tabular.internal.store.InterruptedRun;
import org.cascade4j.tabular.internal.store.ModelFile;
import org.cascade4j.tabular.io.AtomicFile;
import org.cascade4j.tabular.source.TableSource;
import org.cascade4j.tabular.spi.TrainedModel;
import org.jspecify.annotations.Nullable;

/** One run of a {@link TableTrainer}, from its table to its result. */
final class TrainingJob implements Monitor {
    static final Warning CLASS_WEIGHTS_SHIFT = new Warning(
                    "class weights shift the probabilities toward the classes that they favour, so they are not calibrated")
            .withHint("threshold", "trades precision for recall without that");

    private final TrainingOptions options;
    private final TrainingListener listener;
    private final List<Warning> warnings = new ArrayList<>();
    private @Nullable CheckpointKeeper checkpoints;

    TrainingJob(TrainingOptions options) {
        this.options = options;
        listener = options.progress;
    }

    TrainingResult run(TableSource data) {
        CompletableFuture<?> started = TrainingRun.warmUp();
        try {
            openCheckpoints();
            return train(data, checkpoints == null ? null : checkpoints.paused());
        } finally {
            started.join();
        }
    }

    private void openCheckpoints() {
        Path file = options.modelFile;
        if (file == null && options.resume) {
            throw new InvalidInputException("resuming needs the model file that the checkpoint lies beside");
        } else if (file != null) {
            AtomicFile.requireWritable(file);
            if (!options.force) {
                ModelFile.KIND.requireReplaceable(file);
            }
            checkpoints = AtomicFile.isDevice(file) ? null : new CheckpointKeeper(file, options.resume, this::warn);
        }
    }

    private TrainingResult train(TableSource data, @Nullable Checkpoint paused) {
        working("reading the table", 0);
        try (ShardedReading shards = ShardedReading.of(data).orElse(null)) {
            return shards == null ? trainHere(data, paused) : trainOnShards(shards, paused);
        }
    }

    private DatasetBuilder read(TableSource data, @Nullable Checkpoint paused, Consumer<Warning> warn) {
        TrainingOptions reading = paused == null ? options : options.withTaskOf(paused);
        return reading.read(data, List.of(options.settings), options.settings.get(Setting.PRECISION), warn);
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
        listener.dataPrepared(summary);
        splits.warnings().forEach(this::warn);
        settings.ignored().forEach(key -> warn(TrainingOptions.ignoredSetting(key, settings)));
        if (splits.profile().classWeighted()) {
            warn(CLASS_WEIGHTS_SHIFT);
        }
        if (paused != null) {
            listener.noted(
                    "Resuming from " + Words.count(paused.progress().latest().hiddenUnits(), "hidden unit")
                            + (paused.isMigrated()
                                    ? " of an earlier release, which are first trained again on this table"
                                    : ""));
        }
        long start = System.nanoTime();
        TrainingRun prepared = options.run(settings, splits, this).resuming(paused);
        ShardedDataset whole = splits.whole();
        var run = whole == null
                ? prepared.run(splits.train(), splits.validation())
                : prepared.run(whole, splits.validation());
        double seconds = (System.nanoTime() - start) * 1e-9;
        TableModel model = new TableModel(finish(run.model(), run.heldOut(), splits, settings));
        Path saved = save(model, paused != null);
        return new TrainingResult(
                model,
                saved,
                summary,
                seconds,
                warnings,
                new SplitEvaluator(model, splits, run.train(), run.heldOut()));
    }

    /** Adds what explanations, intervals and updates need. */
    private TrainedModel finish(Model model, @Nullable HeldOut heldOut, DataSplits splits, Settings settings) {
        working("calibrating and saving", 0);
        List<ConformalIntervals> intervals = heldOut == null
                ? List.of()
                : ConformalIntervals.fit(
                        Cascade.of(model),
                        heldOut,
                        settings.get(Setting.SEED),
                        settings.find(Setting.THREADS)
                                .orElse(Runtime.getRuntime().availableProcessors()));
        LearnedRows before = splits.whole() == null ? options.learnedRows(splits) : null;
        return new TrainedModel(
                splits.schema(),
                model,
                splits.profile(),
                background(splits),
                before == null ? null : before.with(splits.train()),
                intervals);
    }

    /** Of these rows, and of as many typical rows of any initial model, so that a later update can rehearse those too. */
    private Background background(DataSplits splits) {
        Background own = Background.of(splits.train());
        return options.initialModel == null
                ? own
                : own.mixedWith(options.initialModel.trained().typicalRows());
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
            checkpoints.save(checkpoint);
        }
        options.sizeListener.accept(checkpoint.progress().latest());
        listener.sizeTrained(checkpoint.progress().latest());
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
        warnings.add(warning);
        listener.warned(warning);
    }

    @Override
    public boolean interrupted() {
        return listener.cancelled();
    }
}
