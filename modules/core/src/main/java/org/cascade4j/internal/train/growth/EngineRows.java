package org.cascade4j.internal.train.growth;

import org.cascade4j.DivergedException;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;

/** The training or the validation rows, as Cascade-Correlation knows them. */
public record EngineRows(Passes passes, int rows, double weight, int outputs) implements MeasuredRows {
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
