package org.cascade4j.internal.train.growth;

import org.cascade4j.DivergedException;
import org.cascade4j.Loss;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;

/**
 * The training or the validation rows, as the algorithms know them.
 *
 * @param weight N, the rows counted by their weights
 */
public record EngineRows(Passes passes, int rows, double weight, int outputs) {
    double meanLoss(ErrorSums errors) {
        return finite(errors).loss() / weight;
    }

    /** What a size is judged by: the loss if the user chose one, and otherwise the papers' squared error. */
    double criterion(ErrorSums errors, Settings settings) {
        return settings.find(Setting.LOSS).orElse(Loss.SQUARED).equals(Loss.SQUARED)
                ? meanError(errors)
                : meanLoss(errors);
    }

    /** The mean squared error of an output. */
    double meanError(ErrorSums errors) {
        return finite(errors).squared() / (weight * outputs);
    }

    /** Must come before any comparison, because NaN fails every one and so passes for a small error. */
    public static ErrorSums finite(ErrorSums errors) {
        if (!Double.isFinite(errors.squared())) {
            throw diverged();
        }
        return errors;
    }

    static DivergedException diverged() {
        return new DivergedException("training diverged: the error grew without bound; standardise the data, lower "
                + "output_epsilon or candidate_epsilon, or set optimiser to rprop");
    }
}
