package org.cascade4j.spi.growth;

import org.cascade4j.LossStep;
import org.cascade4j.Warning;
import org.slf4j.LoggerFactory;

/** Watches a run, on the thread that trains. */
public interface Monitor {
    Monitor NONE = checkpoint -> {};

    /** A size has been trained in full. */
    void sizeTrained(Checkpoint checkpoint);

    /** The learning curve has a new point. */
    default void checked(LossStep step) {}

    /**
     * Hears, many times a second, what the run is doing and how far that has got, from 0 to 1.
     *
     * @param activity such as {@code recruiting rule units} or {@code training 32 hidden units}
     */
    default void working(String activity, double share) {}

    /** Hears, in one line, which engine runs and why. */
    default void engineChosen(String why) {
        LoggerFactory.getLogger(Monitor.class).debug(why);
    }

    default void warn(Warning warning) {
        LoggerFactory.getLogger(Monitor.class).warn(warning.message());
    }

    /** Asked after every few steps. */
    default boolean interrupted() {
        return false;
    }
}
