package org.cascade4j.internal.engine.cpu;

import org.cascade4j.spi.engine.ErrorSums;

/** The running sums behind {@link ErrorSums}. */
final class ErrorAccumulator {
    private double loss;
    private double squared;
    private double worst;

    void clear() {
        loss = 0;
        squared = 0;
        worst = 0;
    }

    void add(double moreLoss, double moreSquared, double error) {
        loss += moreLoss;
        squared += moreSquared;
        worst = Math.max(worst, error);
    }

    void add(ErrorAccumulator other) {
        add(other.loss, other.squared, other.worst);
    }

    ErrorSums errors() {
        return new ErrorSums(loss, squared, worst);
    }
}
