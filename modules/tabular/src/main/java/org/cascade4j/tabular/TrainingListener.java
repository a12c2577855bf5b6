package org.cascade4j.tabular;

import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.cascade4j.GrowthStep;
import org.cascade4j.LossStep;
import org.cascade4j.Warning;
import org.slf4j.LoggerFactory;

/**
 * Follows a training run or a {@link Comparison}. Its methods are called on the thread that started it, but for
 * {@link #cancelled}. Each does nothing unless overridden, except that warnings and notes go to SLF4J.
 */
public interface TrainingListener {
    /** The table has been read and its columns are settled; training is about to start. */
    default void dataPrepared(DataSummary data) {}

    /** Something did not stop the run, but should be known. The result holds the warnings too. */
    default void warned(Warning warning) {
        LoggerFactory.getLogger(TableTrainer.class).warn("{}", warning);
    }

    /** A line about the run, such as which engine it has and why. */
    default void noted(String note) {
        LoggerFactory.getLogger(TableTrainer.class).debug("{}", note);
    }

    /**
     * The run has moved on, which it may tell many times a second.
     *
     * @param activity such as {@code training 32 hidden units}
     * @param share how far that activity has got, from 0 to 1
     */
    default void working(String activity, double share) {}

    /** The learning curve has a new point. */
    default void checked(LossStep step) {}

    /** One size of network has been trained in full, and its checkpoint, if any, is written. */
    default void sizeTrained(GrowthStep step) {}

    /** The run ended early, and {@link TableTrainer#withResume} can go on from this file. */
    default void checkpointKept(Path checkpoint) {}

    /** One run of a comparison has ended. A comparison tells nothing of the steps and sizes within its runs. */
    default void runEnded(String variant, int done, int total) {}

    /**
     * Returns whether to stop. A training run then ends with its best model so far, and a comparison throws {@link
     * CancellationException}. It is asked often, and perhaps on another thread.
     */
    default boolean cancelled() {
        return false;
    }
}
