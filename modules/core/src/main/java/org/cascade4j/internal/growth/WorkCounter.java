package org.cascade4j.internal.growth;

import java.util.Optional;
import java.util.function.Supplier;
import org.cascade4j.GrowthStep;
import org.cascade4j.StopReason;

/** Counts a run's work, and says when to give up. The members of an ensemble share one across their threads. */
public final class WorkCounter {
    private final Supplier<Optional<StopReason>> interruption;
    private long epochs;
    private long crossings;
    private volatile Optional<StopReason> stop = Optional.empty();

    /** Asks {@code interruption} after every epoch. */
    public WorkCounter(Supplier<Optional<StopReason>> interruption) {
        this.interruption = interruption;
    }

    synchronized void resumeFrom(GrowthStep step) {
        epochs = step.epochs();
        crossings = step.connectionCrossings();
    }

    /** Counts an epoch in which each of the rows crossed this many connections. */
    synchronized void epoch(long connections, int rows) {
        epochs++;
        check(connections, rows);
        stop = stop.or(interruption);
    }

    /** Counts a pass that is no epoch. */
    synchronized void check(long connections, int rows) {
        crossings += connections * rows;
    }

    /** Whether phases should end now. Once true, it stays true. */
    boolean stopped() {
        return stop.isPresent();
    }

    Optional<StopReason> stop() {
        return stop;
    }

    public synchronized long epochs() {
        return epochs;
    }

    public synchronized long crossings() {
        return crossings;
    }
}
