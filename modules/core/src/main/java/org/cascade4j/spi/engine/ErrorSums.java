package org.cascade4j.spi.engine;

import java.io.Serializable;

/**
 * What a pass found. Sums count each row by its weight.
 *
 * @param loss the summed loss, of which the pass's gradient is the derivative when the prime offset is zero
 * @param squared Σ(y-t)² over rows and outputs
 * @param worst the largest |y-t|; meaningless unless {@code squared} is finite
 */
public record ErrorSums(double loss, double squared, double worst) implements Serializable {
    public static final ErrorSums ZERO = new ErrorSums(0, 0, 0);

    /** Those of both sets of rows together. */
    public ErrorSums plus(ErrorSums other) {
        return new ErrorSums(loss + other.loss, squared + other.squared, Math.max(worst, other.worst));
    }
}
