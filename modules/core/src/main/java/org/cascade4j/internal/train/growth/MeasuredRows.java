package org.cascade4j.internal.train.growth;

import org.cascade4j.Loss;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.engine.ErrorSums;

/** The training or the validation rows, as far as their mean errors need them. */
interface MeasuredRows {
    /** N, the rows counted by their weights. */
    double weight();

    int outputs();

    default double meanLoss(ErrorSums errors) {
        return EngineRows.finite(errors).loss() / weight();
    }

    /** What a size is judged by: the loss if the user chose one, and otherwise the papers' squared error. */
    default double criterion(ErrorSums errors, Settings settings) {
        return settings.find(Setting.LOSS).orElse(Loss.SQUARED).equals(Loss.SQUARED)
                ? meanError(errors)
                : meanLoss(errors);
    }

    /** The mean squared error of an output. */
    default double meanError(ErrorSums errors) {
        return EngineRows.finite(errors).squared() / (weight() * outputs());
    }
}
