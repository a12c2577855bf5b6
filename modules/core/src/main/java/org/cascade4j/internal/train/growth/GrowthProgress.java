package org.cascade4j.internal.train.growth;

import java.util.List;
import org.cascade4j.GrowthStep;
import org.cascade4j.LossStep;
import org.cascade4j.internal.model.network.Network;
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

    public int sizesSinceBest() {
        return (int) history.stream()
                .filter(step -> step.hiddenUnits() > best.topology().hidden())
                .count();
    }

    public GrowthStep latest() {
        return history.get(history.size() - 1);
    }
}
