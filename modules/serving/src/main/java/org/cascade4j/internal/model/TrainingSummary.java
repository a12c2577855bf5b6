package org.cascade4j.internal.model;

import java.util.List;
import org.cascade4j.GrowthStep;
import org.cascade4j.LossStep;
import org.cascade4j.Provenance;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;

/**
 * How a model was trained.
 *
 * @param settings those that shaped the weights, with the ones that the data decided filled in
 * @param history every size that was trained
 * @param learningCurve the loss at every check; empty for a model of format version 1
 * @param stopReason why growth ended
 * @param epochs of the whole run, which may have gone past the size that was kept
 * @param connectionCrossings of the whole run
 * @param provenance where the model came from
 */
public record TrainingSummary(
        Settings settings,
        List<GrowthStep> history,
        List<LossStep> learningCurve,
        StopReason stopReason,
        long epochs,
        long connectionCrossings,
        Provenance provenance) {
    /** Copies the lists. */
    public TrainingSummary {
        history = List.copyOf(history);
        learningCurve = List.copyOf(learningCurve);
    }
}
