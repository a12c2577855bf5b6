package org.cascade4j.internal.fit;

import java.security.MessageDigest;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.cascade4j.Algorithm;
import org.cascade4j.Engine;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.Victory;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.growth.Grower;
import org.cascade4j.internal.growth.GrowthLoop;
import org.cascade4j.internal.growth.GrowthProgress;
import org.cascade4j.internal.growth.WorkCounter;
import org.cascade4j.spi.engine.Workload;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.text.Names;
import org.jspecify.annotations.Nullable;

/** Trains a model on rows that are already split, and whose weights are all positive. */
public final class TrainingRun {
    private static final int DEFAULT_MEMBERS = 4;

    /** Each member holds its own copy of the rows, and on a large table one network is nearly as good. */
    private static final int MAX_ROWS_FOR_MEMBERS = 50_000;

    private static final long MAX_CELLS_FOR_MEMBERS = 15_000_000;

    private final Settings requested;
    private final Monitor monitor;
    private final @Nullable Checkpoint paused;

    public TrainingRun(Settings settings, Monitor monitor, @Nullable Checkpoint paused) {
        requested = settings;
        this.monitor = monitor;
        this.paused = paused;
    }

    /** Holds out validation rows as the settings ask, and trains on the rest. */
    public Fitted runWithHoldout(Dataset all) {
        double fraction = requested.get(Setting.VALIDATION_FRACTION);
        Holdout holdout =
                Holdout.of(all.firstTarget(), !all.classes().isEmpty(), fraction, requested.get(Setting.SEED));
        int[] held = holdout.held();
        return held.length == 0 ? run(all, null) : run(all.select(holdout.kept()), all.select(held));
    }

    public Fitted run(Dataset train, @Nullable Dataset validation) {
        long started = System.nanoTime();
        int trainRows = train.rows().size();
        int validationRows = validation == null ? 0 : validation.rows().size();
        unitsThatFit(train, validationRows, train.rows().inputs(), 1);

        MessageDigest digest = Provenance.sha256();
        ColumnStatistics statistics = ColumnStatistics.of(train.rows(), "training", digest);
        if (validation != null) {
            ColumnStatistics.of(validation.rows(), "validation", digest);
        }
        if (!statistics.targets().stream().allMatch(Moments::varies)) {
            throw new InvalidInputException(
                    "a target has only one " + (train.classes().isEmpty() ? "value" : "class")
                            + " in the training rows, so there is nothing to learn");
        }
        String hash = HexFormat.of().formatHex(digest.digest());
        Settings settings = resolve(
                train.classes(), validation != null, statistics.targets().get(0).weight() / trainRows);
        boolean auto = settings.get(Setting.ALGORITHM) == Algorithm.AUTO;
        settings =
                fill(settings, Setting.BINS, auto ? PiecewiseLinearEncoder.affordableBins(statistics, trainRows) : 0);
        Preprocessor preprocessor = Preprocessor.learn(
                statistics,
                PiecewiseLinearEncoder.learn(train.rows(), settings.get(Setting.BINS)),
                train.classes(),
                settings);
        int inputs = preprocessor.inputs().size();
        boolean small = trainRows <= MAX_ROWS_FOR_MEMBERS && (long) trainRows * inputs <= MAX_CELLS_FOR_MEMBERS;
        settings =
                auto ? fill(settings, Setting.MEMBERS, small ? DEFAULT_MEMBERS : 1) : settings.with(Setting.MEMBERS, 1);
        return grow(train, validation, preprocessor, settings, hash, new WorkCounter(interruption(started)));
    }

    private Fitted grow(
            Dataset train,
            @Nullable Dataset validation,
            Preprocessor preprocessor,
            Settings settings,
            String hash,
            WorkCounter work) {
        int trainRows = train.rows().size();
        int validationRows = validation == null ? 0 : validation.rows().size();
        int unitsThatFit =
                unitsThatFit(train, validationRows, preprocessor.inputs().size(), settings.get(Setting.MEMBERS));
        GrowthProgress resumed = paused == null ? null : paused.verified(settings, hash);
        Topology empty = new Topology(preprocessor.inputs().size(), List.of(), preprocessor.outputs());
        boolean caches = EnumSet.of(Algorithm.CASCOR, Algorithm.SDCC, Algorithm.CASCADE2)
                .contains(settings.get(Setting.ALGORITHM));
        Workload job = Workload.of((long) trainRows + validationRows, empty, settings.get(Setting.PRECISION))
                .growing(caches ? settings.get(Setting.MAX_UNITS) : 0, settings.get(Setting.MEMBERS));
        Engine engine = Engines.choose(requested.get(Setting.ENGINE), job, monitor::engineChosen);
        int threads =
                requested.find(Setting.THREADS).orElse(Runtime.getRuntime().availableProcessors());
        GrowthLoop.Result result;
        try (TrainingSession session = new TrainingSession(settings, preprocessor, engine, threads)) {
            Grower grower = session.grower(train, validation, work);
            result = new GrowthLoop(grower, settings, work, caches ? unitsThatFit : Integer.MAX_VALUE)
                    .run(empty, resumed, progress -> monitor.sizeTrained(new Checkpoint(progress, settings, hash)));
        }
        Provenance provenance = new Provenance(
                hash,
                trainRows,
                validationRows,
                settings.get(Setting.SEED),
                Names.of(engine),
                Provenance.currentVersions());
        GrowthProgress end = result.progress();
        return new Fitted(
                end.best(),
                preprocessor,
                settings,
                end.history(),
                result.reason(),
                work.epochs(),
                work.crossings(),
                provenance);
    }

    /** Refuses rows that do not fit in memory. */
    private int unitsThatFit(Dataset train, int validationRows, int inputs, int copies) {
        int outputs = Math.max(
                train.rows().targets(),
                train.classes().stream().mapToInt(Integer::intValue).sum());
        return MemoryBudget.unitsThatFit(
                ((long) train.rows().size() + validationRows) * copies,
                new Topology(inputs, List.of(), outputs),
                requested.get(Setting.PRECISION),
                MemoryBudget.available());
    }

    /** Fills in what the data decides, and drops what has no bearing on the weights. */
    private Settings resolve(List<Integer> classes, boolean validated, double meanWeight) {
        Algorithm algorithm = requested.get(Setting.ALGORITHM);
        if (!validated && (algorithm == Algorithm.CASPER || algorithm == Algorithm.ACASPER)) {
            throw new InvalidInputException(
                    Names.of(algorithm) + " needs validation rows to end its stages, and there are none: "
                            + "give some, or enough rows that validation_fraction ("
                            + requested.get(Setting.VALIDATION_FRACTION)
                            + ") holds out " + Holdout.MIN_ROWS + ", or use sdcc");
        }
        boolean values = classes.isEmpty();
        Settings settings =
                requested.without(Setting.ENGINE).without(Setting.THREADS).without(Setting.TIME_LIMIT);
        settings = fill(
                settings,
                Setting.OUTPUT,
                values ? Output.LINEAR : classes.size() == 1 ? Output.SOFTMAX : Output.LOGISTIC);
        settings = fill(settings, Setting.OUTPUT_EPSILON, settings.get(Setting.OUTPUT) == Output.SIGMOID ? 1 : 0.35);
        // Without decay, outputs that can separate the training rows grow until the phase ends, and generalise badly.
        settings = fill(settings, Setting.OUTPUT_DECAY, validated ? Math.min(1, meanWeight) : 0);
        settings = fill(settings, Setting.VICTORY, validated ? Victory.NONE : values ? Victory.INDEX : Victory.BITS);
        return fill(settings, Setting.CHECK_INTERVAL, algorithm == Algorithm.AUTO ? 10 : values ? 200 : 100);
    }

    private static <T> Settings fill(Settings settings, Setting<T> setting, T value) {
        return settings.with(setting, settings.find(setting).orElse(value));
    }

    private Supplier<Optional<StopReason>> interruption(long started) {
        Thread caller = Thread.currentThread();
        long limit = requested.find(Setting.TIME_LIMIT).map(Duration::toNanos).orElse(Long.MAX_VALUE);
        return () -> {
            if (caller.isInterrupted() || monitor.interrupted()) {
                return Optional.of(StopReason.INTERRUPTED);
            }
            return System.nanoTime() - started > limit ? Optional.of(StopReason.TIME_LIMIT) : Optional.empty();
        };
    }
}
