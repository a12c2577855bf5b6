package org.cascade4j.internal.engine;

import org.cascade4j.Warning;
import org.slf4j.LoggerFactory;

/** Hears what the engines do, on the thread that trains. */
public interface EngineListener {
    /**
     * Hears, many times a second, what the run is doing and how far that has got, from 0 to 1.
     *
     * @param activity such as {@code boosting trees} or {@code training 32 hidden units}
     */
    default void working(String activity, double share) {}

    /** Hears, in one line, which engine runs and why. */
    default void engineChosen(String why) {
        LoggerFactory.getLogger(EngineListener.class).debug(why);
    }

    default void warn(Warning warning) {
        LoggerFactory.getLogger(EngineListener.class).warn(warning.message());
    }
}
