package org.cascade4j.tabular.internal.store;

import java.util.List;
import org.cascade4j.GrowthStep;
import org.jspecify.annotations.Nullable;

/** A {@link GrowthStep} as files hold it. */
record StoredStep(
        int hiddenUnits,
        int layers,
        int connections,
        long epochs,
        long connectionCrossings,
        double trainError,
        @Nullable Double validationError,
        @Nullable Double decay) {
    static List<StoredStep> of(List<GrowthStep> history) {
        return history.stream()
                .map(step -> new StoredStep(
                        step.hiddenUnits(),
                        step.layers(),
                        step.connections(),
                        step.epochs(),
                        step.connectionCrossings(),
                        step.trainError(),
                        step.validationError(),
                        step.decay()))
                .toList();
    }

    static List<GrowthStep> toHistory(List<StoredStep> steps) {
        return steps.stream().map(StoredStep::toStep).toList();
    }

    private GrowthStep toStep() {
        return new GrowthStep(
                hiddenUnits, layers, connections, epochs, connectionCrossings, trainError, validationError, decay);
    }
}
