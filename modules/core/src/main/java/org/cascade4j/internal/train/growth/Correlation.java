package org.cascade4j.internal.train.growth;

import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.spi.engine.Candidates;

/**
 * Cascade-Correlation's S = Σ|C|. Its gradient uses the signs of the epoch before.
 *
 * <p>A ReLU candidate could raise S without bound just by growing. So it is scored, trained and installed as if scaled
 * to the mean square of a saturated sigmoid. A tanh candidate is a sigmoid of twice the height, and so is scored at half.
 */
final class Correlation implements Criterion {
    private static final double SATURATED_SQUARE = 0.25;

    private final Candidates pool;
    private final int outputs;
    private final double rows;
    private final double divisor;

    /** A new unit's outgoing weights are -C over the divisor. */
    Correlation(Candidates pool, double rows, double divisor) {
        this.pool = pool;
        this.rows = rows;
        this.divisor = divisor;
        outputs = pool.correlations().length / pool.size();
    }

    private double total(int candidate) {
        double total = 0;
        for (int i = candidate * outputs; i < (candidate + 1) * outputs; i++) {
            total += Math.abs(pool.correlations()[i]);
        }
        return total;
    }

    private boolean isRescaled(int candidate) {
        return pool.squares()[candidate] > 0 && pool.activations().get(candidate) == Activation.RELU;
    }

    /** Of its function, over the sigmoid's. */
    private double height(int candidate) {
        return pool.activations().get(candidate) == Activation.TANH ? 2 : 1;
    }

    @Override
    public double score(int candidate) {
        return total(candidate) * gain(candidate) / height(candidate);
    }

    @Override
    public void prepareNextPass() {
        for (int i = 0; i < pool.factors().length; i++) {
            pool.factors()[i] = pool.correlations()[i] < 0 ? -1 : 1;
        }
        for (int candidate = 0; pool.withSquares() && candidate < pool.size(); candidate++) {
            pool.curvatures()[candidate] = isRescaled(candidate) ? total(candidate) / pool.squares()[candidate] : 0;
        }
    }

    @Override
    public double gain(int candidate) {
        return isRescaled(candidate) ? Math.sqrt(SATURATED_SQUARE * rows / pool.squares()[candidate]) : 1;
    }

    @Override
    public double[] outgoing(int candidate) {
        return IntStream.range(candidate * outputs, (candidate + 1) * outputs)
                .mapToDouble(i ->
                        -pool.correlations()[i] * gain(candidate) / (divisor * height(candidate) * height(candidate)))
                .toArray();
    }
}
