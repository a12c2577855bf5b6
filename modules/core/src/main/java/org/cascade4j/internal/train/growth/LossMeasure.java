package org.cascade4j.internal.train.growth;

import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.Scale;
import org.cascade4j.internal.model.TargetCoding;

/**
 * Turns a pass's sums into the loss that users see: log loss for classes, and otherwise a measure in the target's own
 * units. Several targets have no common unit, so theirs stays as scaled for training.
 */
public final class LossMeasure {
    private final Objective objective;
    private final TargetCoding targets;
    private final double meanExposureWeight;

    public LossMeasure(Objective objective, TargetCoding targets, double meanExposureWeight) {
        this.objective = objective;
        this.targets = targets;
        this.meanExposureWeight = meanExposureWeight;
    }

    private boolean isLogLoss() {
        return objective.output() == Output.SOFTMAX || objective.output() == Output.LOGISTIC;
    }

    public String name() {
        if (!targets.classes().isEmpty()) {
            return isLogLoss() ? "log loss" : "RMSE of the outputs";
        }
        boolean logarithm = targets.link() == TargetCoding.Link.LOG;
        return (targets.scales().size() > 1 ? "scaled " : "")
                + objective.loss().measure()
                + (logarithm ? " of the logarithm" : "");
    }

    /** From the loss of a row of weight 1, summed over the outputs. */
    public double of(double meanLoss) {
        if (isLogLoss()) {
            return meanLoss / targets.classes().size();
        }
        double each = meanLoss / targets.outputs();
        Scale scale = targets.scales().size() == 1 ? targets.scales().get(0) : Scale.NONE;
        Loss loss = objective.loss();
        return switch (loss.kind()) {
            case SQUARED -> Math.sqrt(2 * each) * scale.divisor();
            case ABSOLUTE, HUBER, QUANTILE -> each * scale.divisor();
            case POISSON -> 2 * each * meanExposureWeight * Math.exp(scale.offset());
            case TWEEDIE -> 2 * each * meanExposureWeight * Math.exp((2 - loss.parameter()) * scale.offset());
        };
    }
}
