package org.cascade4j.internal.growth;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.GrowthStep;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.network.Topology;

/**
 * A run between two units: enough to go on exactly as if it had not paused.
 *
 * @param best the network of lowest validation error, or the latest if there are no validation rows
 */
public record GrowthProgress(GrowthState current, Network best, List<GrowthStep> history) {
    public GrowthProgress {
        history = List.copyOf(history);
    }

    static GrowthProgress of(GrowthState size, WorkCounter work) {
        return new GrowthProgress(size, size.network(), List.of(step(size, work)));
    }

    GrowthProgress with(GrowthState size, WorkCounter work) {
        Double error = size.validationError();
        Double lowest = history.get(history.size() - 1 - sizesSinceBest()).validationError();
        List<GrowthStep> longer = new ArrayList<>(history);
        longer.add(step(size, work));
        return new GrowthProgress(
                size, error == null || lowest == null || error < lowest ? size.network() : best, longer);
    }

    int sizesSinceBest() {
        return (int) history.stream()
                .filter(step -> step.hiddenUnits() > best.topology().hidden())
                .count();
    }

    public GrowthStep latest() {
        return history.get(history.size() - 1);
    }

    private static GrowthStep step(GrowthState size, WorkCounter work) {
        Topology topology = size.network().topology();
        return new GrowthStep(
                topology.hidden(),
                topology.layers().size(),
                topology.connections(),
                work.epochs(),
                work.crossings(),
                size.trainError(),
                size.validationError(),
                size.decay());
    }
}
