package org.cascade4j.internal.train;

import org.cascade4j.Model;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.train.interval.HeldOut;
import org.jspecify.annotations.Nullable;

/**
 * What a run produced, before its model is calibrated.
 *
 * @param train the rows that were trained on while the size was chosen
 * @param heldOut null if no row was held out
 */
public record TrainingOutcome(
        Model model, Dataset train, @Nullable HeldOut heldOut) {}
