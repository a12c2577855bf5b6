package org.cascade4j.spi.growth;

import java.util.List;
import java.util.Map;
import org.cascade4j.GrowthStep;
import org.cascade4j.LossStep;
import org.cascade4j.spi.network.Network;
import org.jspecify.annotations.Nullable;

/**
 * A run between two sizes: enough to go on exactly as if it had not paused.
 *
 * @param best the network of lowest validation loss, or the latest if there are no validation rows
 * @param bestLoss its {@link GrowthState#validationLoss}
 */
public record GrowthProgress(
        GrowthState current,
        Network best,
        @Nullable Double bestLoss,
        List<GrowthStep> history,
        List<LossStep> learningCurve) {
    public GrowthProgress {
        history = List.copyOf(history);
        learningCurve = List.copyOf(learningCurve);
    }

    /** The progress of a checkpoint of format version 1, whose sizes were judged by their validation error. */
    public static GrowthProgress ofVersion1(
            Network current, Network best, List<GrowthStep> history, boolean victory, Map<String, double[]> carry) {
        GrowthStep last = history.get(history.size() - 1);
        GrowthStep kept = history.stream()
                .filter(step -> step.hiddenUnits() == best.topology().hidden())
                .findFirst()
                .orElseThrow();
        GrowthState state = new GrowthState(
                current,
                last.trainError(),
                last.validationError(),
                last.validationError(),
                last.decay(),
                victory,
                carry);
        return new GrowthProgress(state, best, kept.validationError(), history, List.of());
    }

    public int sizesSinceBest() {
        return (int) history.stream()
                .filter(step -> step.hiddenUnits() > best.topology().hidden())
                .count();
    }

    public GrowthStep latest() {
        return history.get(history.size() - 1);
    }
}
