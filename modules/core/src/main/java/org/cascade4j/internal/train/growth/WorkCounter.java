package org.cascade4j.internal.train.growth;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.cascade4j.LossStep;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.jspecify.annotations.Nullable;

/** Counts a run's work, keeps its learning curve, and says when to give up. For the thread that trains. */
public final class WorkCounter {
    private final Monitor monitor;
    private final LossMeasure measure;
    private final long started;
    private long limitNanos;
    private final List<LossStep> curve = new ArrayList<>();
    private long steps;
    private long epochs;
    private long crossings;
    private Optional<StopReason> stop = Optional.empty();

    /** The time limit counts from {@code started}, a {@link System#nanoTime}. */
    public WorkCounter(Settings settings, long started, Monitor monitor, LossMeasure measure) {
        this(
                settings.find(Setting.TIME_LIMIT).map(Duration::toNanos).orElse(Long.MAX_VALUE),
                started,
                monitor,
                measure);
    }

    private WorkCounter(long limitNanos, long started, Monitor monitor, LossMeasure measure) {
        this.monitor = monitor;
        this.measure = measure;
        this.started = started;
        this.limitNanos = limitNanos;
    }

    /** A counter of its own for a part of the run, which may take this share of the time that is left. */
    public WorkCounter part(double timeShare, Monitor watcher) {
        return new WorkCounter(
                limitNanos == Long.MAX_VALUE ? limitNanos : (long) (timeShare * secondsLeft() * 1e9),
                System.nanoTime(),
                watcher,
                measure);
    }

    /** Does some work under an earlier time limit, which leaves this share of the time that is left for what follows. */
    public <T> T leaving(double timeShare, Supplier<T> work) {
        long kept = limitNanos == Long.MAX_VALUE ? 0 : (long) (timeShare * Math.max(0, secondsLeft()) * 1e9);
        limitNanos -= kept;
        try {
            return work.get();
        } finally {
            limitNanos += kept;
        }
    }

    void resumeFrom(GrowthProgress progress) {
        epochs = progress.latest().epochs();
        crossings = progress.latest().connectionCrossings();
        curve.clear();
        curve.addAll(progress.learningCurve());
        steps = curve.isEmpty() ? epochs : curve.get(curve.size() - 1).step();
    }

    /** Counts a full epoch, which is one step, in which each of the rows crossed this many connections. */
    void epoch(long connections, int rows) {
        add(1, 1, connections * rows);
        poll();
    }

    /** Counts a pass that is no epoch. */
    void check(long connections, int rows) {
        add(0, 0, connections * rows);
    }

    public void add(long moreSteps, long moreEpochs, long moreCrossings) {
        steps += moreSteps;
        epochs += moreEpochs;
        crossings += moreCrossings;
    }

    /** Adds a point to the learning curve. The losses are means, as the engines compute them. */
    public void record(int hiddenUnits, double trainLoss, @Nullable Double validationLoss, @Nullable Double unitScore) {
        LossStep step = new LossStep(
                steps,
                hiddenUnits,
                measure.name(),
                measure.of(trainLoss),
                validationLoss == null ? null : measure.of(validationLoss),
                unitScore);
        curve.add(step);
        monitor.checked(step);
    }

    public void working(String activity, double share) {
        monitor.working(activity, share);
    }

    /** Looks at the clock and for an interruption, and returns {@link #stopped}. */
    public boolean poll() {
        if (isInterrupted()) {
            stop = Optional.of(StopReason.INTERRUPTED);
        } else if (secondsLeft() < 0) {
            giveUp(StopReason.TIME_LIMIT);
        }
        return stopped();
    }

    public boolean isInterrupted() {
        return Thread.currentThread().isInterrupted() || monitor.interrupted();
    }

    /** Ends growth for this reason, unless there is one already. */
    public void giveUp(StopReason reason) {
        stop = stop.or(() -> Optional.of(reason));
    }

    /** Until the time limit; infinite if there is none. */
    public double secondsLeft() {
        return limitNanos == Long.MAX_VALUE
                ? Double.POSITIVE_INFINITY
                : (limitNanos - (System.nanoTime() - started)) * 1e-9;
    }

    /** Whether phases should end now. Once true, it stays true. */
    public boolean stopped() {
        return stop.isPresent();
    }

    public Optional<StopReason> stop() {
        return stop;
    }

    public long epochs() {
        return epochs;
    }

    public long crossings() {
        return crossings;
    }

    public List<LossStep> learningCurve() {
        return List.copyOf(curve);
    }
}
