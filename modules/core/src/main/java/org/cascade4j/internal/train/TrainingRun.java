package org.cascade4j.internal.train;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Model;
import org.cascade4j.Provenance;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.common.MemoryBudget;
import org.cascade4j.internal.model.Background;
import org.cascade4j.internal.model.LearnedRows;
import org.cascade4j.internal.model.TargetCoding;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingSummary;
import org.cascade4j.internal.model.forecast.Extrapolation;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.plan.TrainingRows;
import org.cascade4j.internal.plan.Trends;
import org.cascade4j.internal.train.auto.AutoTraining;
import org.cascade4j.internal.train.compact.CompactTraining;
import org.cascade4j.internal.train.fit.Finishing;
import org.cascade4j.internal.train.fit.PaperTraining;
import org.cascade4j.internal.train.fit.TrainingProblem;
import org.cascade4j.internal.train.fit.WarmStart;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;
import org.cascade4j.internal.train.growth.QuietMonitor;
import org.cascade4j.internal.train.growth.WorkCounter;
import org.cascade4j.internal.train.interval.HeldOut;
import org.cascade4j.internal.train.interval.IntervalCalibration;
import org.cascade4j.internal.util.Names;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.shard.ShardedDataset;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/** The one way from rows to a model: split, fit the preprocessor, grow. It is immutable. */
public final class TrainingRun {
    /** Fewer new rows than this cannot choose a size or calibrate intervals by themselves. */
    private static final int MIN_NEW_ROWS = 30;

    private static final double MOST = 0.9;

    private final Settings requested;
    private final Monitor monitor;
    private final @Nullable Checkpoint paused;
    private final @Nullable TrainedModel initial;
    private final int sideBySide;

    public TrainingRun(Settings settings, Monitor monitor) {
        this(settings, monitor, null, null, 1);
    }

    private TrainingRun(
            Settings settings,
            Monitor monitor,
            @Nullable Checkpoint paused,
            @Nullable TrainedModel initial,
            int sideBySide) {
        requested = settings;
        this.monitor = monitor;
        this.paused = paused;
        this.initial = initial;
        this.sideBySide = sideBySide;
    }

    /**
     * Starts ND4J and the native kernels on another thread, which takes half a second that a caller can spend reading its data. It does so only
     * if ND4J's log of its start is off. That log makes JavaCPP search the loaded libraries, which takes glibc's two loader
     * locks in the wrong order, and so can deadlock with any library that the caller's thread loads meanwhile.
     */
    public static CompletableFuture<?> warmUp() {
        return Boolean.parseBoolean(System.getProperty("org.nd4j.log.initialization", "true"))
                ? CompletableFuture.completedFuture(null)
                : CompletableFuture.supplyAsync(Engines::startCpu, task -> new Thread(task).start());
    }

    public TrainingRun resuming(@Nullable Checkpoint checkpoint) {
        return new TrainingRun(requested, monitor, checkpoint, initial, sideBySide);
    }

    /**
     * Goes on growing a model. The data must have its columns and classes in its order, with any new columns after them,
     * and a category must keep its levels' indices, with any new levels after them.
     */
    public TrainingRun startingFrom(@Nullable TrainedModel model) {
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
    public TrainingOutcome run(Dataset data, @Nullable Dataset validation) {
        BitSet learned = mayBeLearned(validation == null ? data : validation);
        int fresh = validation == null ? data.size() - learned.cardinality() : 0;
        boolean validatesOnNew = learned.isEmpty() || fresh >= MIN_NEW_ROWS;
        TrainingOutcome result = run(
                new TrainingRows.Local(data, row -> !validatesOnNew || !learned.get(row), validation), !validatesOnNew);
        // A table that is mostly the learned rows again says more of the model's errors than its few new ones do.
        boolean mostlyLearned = 2 * fresh < data.size() && learned.cardinality() >= MOST * learnedRowCount();
        return learned.isEmpty() || (validatesOnNew && !mostlyLearned)
                ? result
                : validatedAfresh(result, run -> run.run(data, validation));
    }

    /**
     * A run's model with what its intervals, explanations and updates need.
     *
     * @param data the rows that it has learned, or a sample of them
     * @param complete whether they are all
     */
    public TrainedModel calibrated(TrainingOutcome result, Dataset data, boolean complete) {
        return Parallel.on(threads(requested), () -> calibrate(result, data, complete));
    }

    private TrainedModel calibrate(TrainingOutcome result, Dataset data, boolean complete) {
        TrainedModel model = result.model().trained();
        HeldOut heldOut = result.heldOut();
        Background background = Background.of(data);
        LearnedRows before = initial == null ? LearnedRows.NONE : initial.learnedRows();
        return model.withCalibration(
                // With some of the initial model's typical rows, a later update can rehearse those too.
                initial == null ? background : background.mixedWith(initial.typicalRows()),
                before == null || !complete
                        ? null
                        : before.with(
                                data,
                                heldOut == null
                                        ? null
                                        : LearnedRows.errors(heldOut.rows(), heldOut.predictions()::get)
                                                .mean()),
                heldOut == null
                        ? model.intervals()
                        : IntervalCalibration.fit(
                                model.cascade(), heldOut, requested.get(Setting.SEED), threads(requested)));
    }

    private BitSet mayBeLearned(Dataset data) {
        BitSet all = new BitSet();
        all.set(0, initial == null ? 0 : data.size());
        LearnedRows learned = initial == null ? null : initial.learnedRows();
        if (initial == null || learned == null) {
            return all;
        }
        BitSet marked = learned.mayHave(data);
        Dataset rest = data.select(
                IntStream.range(0, data.size()).filter(row -> !marked.get(row)).toArray());
        return learned.fitsTooWell(initial.cascade(), rest) ? all : marked;
    }

    private long learnedRowCount() {
        return initial == null || initial.learnedRows() == null
                ? 0
                : initial.learnedRows().rows();
    }

    /** The same model, with the held-out rows of a second run that starts from nothing, and so has learned none of them. */
    private TrainingOutcome validatedAfresh(TrainingOutcome result, Function<TrainingRun, TrainingOutcome> rerun) {
        Monitor quiet = new QuietMonitor(monitor, "validating without the initial model");
        HeldOut heldOut = result.model().stopReason() == StopReason.INTERRUPTED
                ? null
                : rerun.apply(new TrainingRun(
                                WarmStart.settings(requested, requireNonNull(initial)), quiet, null, null, sideBySide))
                        .heldOut();
        return new TrainingOutcome(result.model(), result.train(), heldOut == null ? null : heldOut.madeAfresh());
    }

    /** As {@link #run(Dataset, Dataset)}, on rows that stay in their shards. The result's rows are samples. */
    public TrainingOutcome run(ShardedDataset data, @Nullable Dataset validation) {
        try (Shards<Dataset> shards = data.shards().keep((shard, rows) -> rows)) {
            ShardedDataset own = new ShardedDataset(shards, data.sample(), data.sampleRows(), data.resources());
            boolean learned = !mayBeLearned(validation == null ? data.sample() : validation)
                    .isEmpty();
            TrainingOutcome result = run(new TrainingRows.Sharded(own, validation), learned);
            return learned ? validatedAfresh(result, run -> run.run(own, validation)) : result;
        }
    }

    private TrainingOutcome run(TrainingRows rows, boolean holdsOutLearnedRows) {
        return Parallel.on(threads(requested), () -> grow(rows, holdsOutLearnedRows));
    }

    /** As many as the settings ask for, or else one for each processor. */
    public static int threads(Settings settings) {
        return settings.find(Setting.THREADS).orElse(Runtime.getRuntime().availableProcessors());
    }

    private TrainingOutcome grow(TrainingRows rows, boolean holdsOutLearnedRows) {
        long started = System.nanoTime();
        long memory = MemoryBudget.available() / sideBySide;
        TrainingProblem problem =
                new Planner(rows, requested, monitor, paused, initial, holdsOutLearnedRows, started).problem();
        Algorithm algorithm = problem.settings().get(Setting.ALGORITHM);
        monitor.phase(algorithm.buildsOnAuto() ? "plan" : "grow");
        TrainingProblem.Solution grown =
                switch (algorithm) {
                    case AUTO -> new AutoTraining(problem, memory).run();
                    case COMPACT -> new CompactTraining(problem, memory).run();
                    default -> new PaperTraining(problem, memory).run();
                };
        monitor.phase("finish");
        Optional<TrainingProblem.Solution> kept = initial == null || !WarmStart.mayKeep(initial, problem.settings())
                ? Optional.empty()
                : WarmStart.unlessOutgrown(
                        Trends.removedFrom(initial),
                        Math.max(
                                learnedRowCount(),
                                initial.summary().provenance().trainRows()),
                        problem,
                        grown);
        TrainingProblem.Solution whole = Finishing.withTrends(problem, kept.orElse(grown));
        TrainingProblem.Solution solution = kept.isPresent() ? whole : Finishing.apply(problem, whole);
        Dataset train = problem.given().train();
        return new TrainingOutcome(
                model(problem, solution),
                train.withRows(SelectedRows.first(train.rows(), train.size() - problem.rehearsedRows())),
                heldOut(problem.given(), solution));
    }

    private static Model model(TrainingProblem problem, TrainingProblem.Solution solution) {
        Settings settings = problem.settings();

        Provenance provenance = new Provenance(
                problem.plan().dataSha256(),
                problem.splits().totalTrainRows() - problem.rehearsedRows(),
                problem.splits().totalValidationRows(),
                settings.get(Setting.SEED),
                Names.of(solution.engine()),
                Provenance.currentVersions());
        WorkCounter work = problem.work();
        return new Model(new TrainedModel(
                        solution.cascade(),
                        new TrainingSummary(
                                settings,
                                solution.growth().progress().history(),
                                work.learningCurve(),
                                work.isInterrupted()
                                        ? StopReason.INTERRUPTED
                                        : solution.growth().reason(),
                                work.epochs(),
                                work.crossings(),
                                provenance))
                .withExtrapolation(
                        new Extrapolation(problem.plan().targets().trends().lines(), List.of(), List.of())));
    }

    private static @Nullable HeldOut heldOut(Splits splits, TrainingProblem.Solution solution) {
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
        double[] exposures =
                exposure < 0 ? Vectors.filled(rows.size(), 1) : rows.rows().inputColumns()[exposure];
        TargetCoding coding = solution.cascade().targets();
        List<double[]> predictions = IntStream.range(0, rows.size())
                .mapToObj(row -> coding.decode(solution.heldOutSums().get(inFileOrder[row]), exposures[row]))
                .toList();
        return new HeldOut(
                rows,
                predictions,
                Arrays.stream(inFileOrder)
                        .mapToObj(solution.heldOutModels()::get)
                        .toList(),
                validation == null,
                solution.refitted(),
                false);
    }
}
