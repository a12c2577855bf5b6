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
import org.cascade4j.Warning;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.data.SelectedRows;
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
import org.cascade4j.tabular.internal.schema.ColumnRules;
import org.cascade4j.tabular.internal.store.CheckpointKeeper;
import org.cascade4j.tabular.io.AtomicFile;
import org.cascade4j.tabular.source.TableSource;
import org.cascade4j.tabular.spi.TrainedModel;
import org.jspecify.annotations.Nullable;

/** One run of a {@link TableTrainer}, from its table to its result. */
final class TrainingJob implements Monitor {
    static final Warning CLASS_WEIGHTS_SHIFT = new Warning(
                    "class weights shift the probabilities toward the classes that they favour, so they are not calibrated")
            .withHint("threshold", "trades precision for recall without that");

    private static final int BACKGROUND_SOURCE_ROWS = 100_000;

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
            checkpoints = AtomicFile.isDevice(file) ? null : new CheckpointKeeper(file, options.resume, this::warn);
        }
    }

    private TrainingResult train(TableSource data, @Nullable Checkpoint paused) {
        working("reading the table", 0);
        try (ShardedReading shards = ShardedReading.of(data).orElse(null)) {
            return shards == null ? trainHere(data, paused) : trainOnShards(shards, paused);
        }
    }

    private DatasetBuilder read(TableSource data, ColumnRules rules, Consumer<Warning> warn) {
        return options.read(data, List.of(options.settings), options.settings.get(Setting.PRECISION), rules, warn);
    }

    private TrainingResult trainHere(TableSource data, @Nullable Checkpoint paused) {
        boolean version1 = paused != null && paused.begunInVersion1();
        DatasetBuilder builder = read(data, version1 ? ColumnRules.VERSION_1 : ColumnRules.CURRENT, this::warn);
        Settings settings = options.settingsFor(options.settings, builder);
        DataSplits splits = version1
                ? builder.splitsAsInVersion1(
                        settings, options.holdout(options.validation), options.holdout(options.test))
                : builder.splits(settings, options.holdout(options.validation), options.holdout(options.test));
        return train(builder, settings, splits, paused);
    }

    private TrainingResult trainOnShards(ShardedReading shards, @Nullable Checkpoint paused) {
        DatasetBuilder first = read(shards.sample(), ColumnRules.CURRENT, warning -> {});
        Settings settings = options.settingsFor(options.settings, first);
        working("reading the table", 0.3);
        shards.addMissingLabels(first, first.splits(settings, null, null));
        List<Warning> ofSample = new ArrayList<>();
        DatasetBuilder builder = read(shards.sample(), ColumnRules.CURRENT, ofSample::add);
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
                    "Resuming from " + Words.count(paused.progress().latest().hiddenUnits(), "hidden unit"));
        }
        long start = System.nanoTime();
        TrainingRun prepared = options.run(settings, this).resuming(paused);
        ShardedDataset whole = splits.whole();
        var run = whole == null
                ? prepared.run(splits.train(), splits.validation())
                : prepared.run(whole, splits.validation());
        double seconds = (System.nanoTime() - start) * 1e-9;
        TableModel model = new TableModel(finish(run.model(), run.heldOut(), splits, settings));
        save(model);
        return new TrainingResult(
                model, summary, seconds, warnings, new SplitEvaluator(model, splits, run.train(), run.heldOut()));
    }

    /** Adds what explanations and intervals need. */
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
        Background background = Background.of(new Dataset(
                SelectedRows.sample(splits.train().rows(), BACKGROUND_SOURCE_ROWS),
                splits.train().columns(),
                splits.train().classes()));
        return new TrainedModel(splits.schema(), model, splits.profile(), background, intervals);
    }

    private void save(TableModel model) {
        if (options.modelFile != null) {
            model.save(options.modelFile);
        }
        if (checkpoints != null) {
            checkpoints.finish(model.model().stopReason()).ifPresent(listener::checkpointKept);
        }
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
