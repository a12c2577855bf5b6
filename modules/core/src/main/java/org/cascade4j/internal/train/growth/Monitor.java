package org.cascade4j.internal.train.growth;

import org.cascade4j.LossStep;
import org.cascade4j.internal.engine.EngineListener;

/** Watches a run, on the thread that trains. */
public interface Monitor extends EngineListener {
    Monitor NONE = checkpoint -> {};

    /** A size has been trained in full. */
    void sizeTrained(Checkpoint checkpoint);

    /** The run enters a phase, such as {@code plan} or {@code grow}. */
    default void phase(String name) {}

    /** The learning curve has a new point. */
    default void checked(LossStep step) {}

    /** Asked after every few steps. */
    default boolean interrupted() {
        return false;
    }
}
