package org.cascade4j.spi.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.Loss;
import org.cascade4j.Model;
import org.cascade4j.Precision;
import org.cascade4j.Provenance;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.TrainingSummary;
import org.cascade4j.internal.auto.AutoTraining;
import org.cascade4j.internal.auto.Puzzles;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.fit.DataHash;
import org.cascade4j.internal.fit.PaperTraining;
import org.cascade4j.internal.fit.SettingsResolver;
import org.cascade4j.internal.fit.TrainingProblem;
import org.cascade4j.internal.fit.WarmStart;
import org.cascade4j.internal.growth.LossMeasure;
import org.cascade4j.internal.growth.WorkCounter;
import org.cascade4j.internal.preprocess.Encoding;
import org.cascade4j.internal.preprocess.FittedPreprocessor;
import org.cascade4j.internal.preprocess.ShardSplitter;
import org.cascade4j.internal.preprocess.Splits;
import org.cascade4j.internal.preprocess.TargetPreparation;
import org.cascade4j.spi.data.ColumnSpec;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.engine.MemoryBudget;
import org.cascade4j.spi.engine.Objective;
import org.cascade4j.spi.growth.Checkpoint;
import org.cascade4j.spi.growth.Monitor;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.model.Preprocessor;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.shard.ShardedDataset;
import org.cascade4j.spi.shard.Shards;
import org.cascade4j.spi.text.Names;
import org.jspecify.annotations.Nullable;

/** The one way from rows to a model: split, fit the preprocessor, grow. It is immutable. */
public final class TrainingRun {
    private final Settings requested;
    private final Monitor monitor;
    private final @Nullable Checkpoint paused;
    private final @Nullable Model initial;
    private final int sideBySide;

    public TrainingRun(Settings settings, Monitor monitor) {
        this(settings, monitor, null, null, 1);
    }

    private TrainingRun(
            Settings settings, Monitor monitor, @Nullable Checkpoint paused, @Nullable Model initial, int sideBySide) {
        requested = settings;
        this.monitor = monitor;
        this.paused = paused;
        this.initial = initial;
        this.sideBySide = sideBySide;
    }

    /**
     * Starts ND4J on another thread, which takes half a second that a caller can spend reading its data. It does so only
     * if ND4J's log of its start is off. That log makes JavaCPP search the loaded libraries, which takes glibc's two loader
     * locks in the wrong order, and so can deadlock with any library that the caller's thread loads meanwhile.
     */
    public static CompletableFuture<?> warmUp() {
        return Boolean.parseBoolean(System.getProperty("org.nd4j.log.initialization", "true"))
                ? CompletableFuture.completedFuture(null)
                : CompletableFuture.runAsync(() -> Engines.obstacle(Engine.CPU), task -> new Thread(task).start());
    }

    public TrainingRun resuming(@Nullable Checkpoint checkpoint) {
        return new TrainingRun(requested, monitor, checkpoint, initial, sideBySide);
    }

    /**
     * Goes on growing a model. The data must have its columns and classes in its order, and a category must keep its
     * levels' indices, with any new levels after them.
     */
    public TrainingRun startingFrom(@Nullable Model model) {
        return new TrainingRun(requested, monitor, paused, model, sideBySide);
    }

    /** Says that this many runs share the machine's memory. */
    public TrainingRun oneOf(int runs) {
        return new TrainingRun(requested, monitor, paused, initial, runs);
    }

    /**
     * Trains on rows whose weights are all positive.
     *
     * @param validation rows that choose the size and are never trained on. Without them, the run holds out some of
     *     its own as the settings and the data's groups and times ask.
     */
    public TrainingResult run(Dataset data, @Nullable Dataset validation) {
        return run(data.classes(), settings -> Splits.of(data, validation, settings, begunInVersion1()));
    }

    /** As {@link #run(Dataset, Dataset)}, on rows that stay in their shards. The result's rows are samples. */
    public TrainingResult run(ShardedDataset data, @Nullable Dataset validation) {
        try (Shards<Dataset> shards = data.shards().keep((shard, rows) -> rows)) {
            ShardedDataset own = new ShardedDataset(shards, data.sample(), data.sampleRows(), data.resources());
            return run(data.sample().classes(), settings -> ShardSplitter.split(own, validation, settings));
        }
    }

    private boolean begunInVersion1() {
        return paused != null && paused.begunInVersion1();
    }

    private TrainingResult run(List<Integer> classes, Function<Settings, Splits> splitter) {
        long started = System.nanoTime();
        long memory = MemoryBudget.available() / sideBySide;
        TrainingProblem problem = prepare(requested, classes, splitter, started);
        if (Puzzles.isPuzzle(problem)) {
            problem = prepare(Puzzles.settings(requested), classes, splitter, started);
        }
        TrainingProblem.Solution solution = WarmStart.better(
                problem,
                problem.settings().get(Setting.ALGORITHM) == Algorithm.AUTO
                        ? new AutoTraining(problem, memory).run()
                        : new PaperTraining(problem, memory).run());
        return new TrainingResult(
                model(problem, solution), problem.given().train(), heldOut(problem.given(), solution));
    }

    private TrainingProblem prepare(
            Settings wanted, List<Integer> classes, Function<Settings, Splits> splitter, long started) {
        boolean version1 = begunInVersion1();
        Settings settings = SettingsResolver.shapingWeights(
                paused != null && version1 ? SettingsResolver.asInVersion1(wanted, paused.settings()) : wanted);
        settings = initial == null ? settings : WarmStart.settings(settings, initial);
        boolean auto = settings.get(Setting.ALGORITHM) == Algorithm.AUTO;
        Encoding.Style style = version1 ? Encoding.Style.VERSION_1 : auto ? Encoding.Style.AUTO : Encoding.Style.PAPER;
        settings = SettingsResolver.withOutput(settings, classes);

        monitor.working("preparing the rows", 0);
        Splits given = splitter.apply(settings);
        TargetPreparation targets = new TargetPreparation(given, settings, style == Encoding.Style.AUTO, monitor::warn);
        Splits splits = given.prepared(targets.transform());
        settings = SettingsResolver.withPaperDefaults(
                settings, splits, targets.meanWeight(splits.train().size()));
        monitor.working("preparing the rows", 0.5);
        FittedPreprocessor fitted = initial == null
                ? FittedPreprocessor.fit(splits, targets, settings, style)
                : FittedPreprocessor.extend(Cascade.of(initial), splits, settings);
        Preprocessor preprocessor = fitted.preprocessor();
        targets.requireFit(preprocessor.targets());
        settings = settings.with(Setting.BINS, fitted.bins());
        Settings resolved = auto
                ? AutoTraining.withDefaults(settings, splits, preprocessor, requested.get(Setting.GPUS))
                : settings;

        // Format version 1 hashed the features, and later ones the columns, which are fewer.
        String hash = version1 ? DataHash.of(fitted.features(), splits.train().size()) : DataHash.of(given);
        Objective objective = new Objective(
                resolved.get(Setting.OUTPUT),
                resolved.get(Setting.PRIME_OFFSET),
                resolved.find(Setting.LOSS).orElse(Loss.SQUARED));
        WorkCounter work = new WorkCounter(
                requested,
                started,
                monitor,
                new LossMeasure(objective, preprocessor.targets(), targets.meanExposureWeight()));
        return new TrainingProblem(
                requested,
                resolved,
                given,
                splits,
                fitted.features(),
                fitted.encoding(),
                preprocessor,
                fitted.empty(),
                objective,
                work,
                monitor,
                hash,
                paused,
                initial == null ? null : WarmStart.widened(Cascade.of(initial), preprocessor));
    }

    /** Training in float32 saw the weights in float32, and rounding them to it lets a file hold them in half the room. */
    private static Model model(TrainingProblem problem, TrainingProblem.Solution solution) {
        Settings settings = problem.settings();
        Cascade cascade = solution.cascade();
        Network network = settings.get(Setting.PRECISION) == Precision.FLOAT32 && !cascade.equals(problem.initial())
                ? cascade.network().roundedToFloats()
                : cascade.network();
        Provenance provenance = new Provenance(
                problem.dataSha256(),
                problem.splits().totalTrainRows(),
                problem.splits().totalValidationRows(),
                settings.get(Setting.SEED),
                Names.of(solution.engine()),
                Provenance.currentVersions());
        WorkCounter work = problem.work();
        return new Model(
                new Cascade(cascade.preprocessor(), network, cascade.rules()),
                new TrainingSummary(
                        settings,
                        solution.growth().progress().history(),
                        work.learningCurve(),
                        work.isInterrupted()
                                ? StopReason.INTERRUPTED
                                : solution.growth().reason(),
                        work.epochs(),
                        work.crossings(),
                        provenance));
    }

    private static TrainingResult.@Nullable HeldOut heldOut(Splits splits, TrainingProblem.Solution solution) {
        if (solution.heldOutRows().length == 0) {
            return null;
        }
        Dataset validation = splits.validation();
        int first = validation == null ? 0 : splits.train().size();
        int[] inFileOrder = IntStream.range(0, solution.heldOutRows().length)
                .mapToLong(i -> (long) solution.heldOutRows()[i] << Integer.SIZE | i)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        Dataset rows = (validation == null ? splits.train() : validation)
                .select(Arrays.stream(inFileOrder)
                        .map(i -> solution.heldOutRows()[i] - first)
                        .toArray());
        int exposure = rows.columns().indexOf(ColumnSpec.EXPOSURE);
        double[] columns = new double[rows.rows().inputs()];
        double[] targets = new double[rows.rows().targets()];
        List<double[]> predictions = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            rows.rows().read(row, columns, targets);
            predictions.add(solution.cascade()
                    .targets()
                    .decode(solution.heldOutSums().get(inFileOrder[row]), exposure < 0 ? 1 : columns[exposure]));
        }
        return new TrainingResult.HeldOut(rows, predictions, validation == null, solution.refitted());
    }
}
