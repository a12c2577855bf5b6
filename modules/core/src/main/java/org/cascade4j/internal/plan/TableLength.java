package org.cascade4j.internal.plan;

/**
 * The one rule by which auto's method changes with the rows. A short table has little to learn from and time to spare, so it gets several
 * networks, indicators, and the means of pairs of levels. As a table grows those fall away, and embeddings take their place.
 *
 * @param rows those that may be learned from
 */
record TableLength(int rows) {
    static final int FULL_ROWS = 40_000;

    /** All of an amount up to {@link #FULL_ROWS}, and then less, in inverse proportion to the rows. */
    int falling(int amount) {
        return (int) Math.round(amount * Math.min(1, (double) FULL_ROWS / rows));
    }

    /** All of an amount up to {@link #FULL_ROWS}, and none from twice as many. */
    double fading(double amount) {
        return amount * Math.max(0, Math.min(2 - (double) rows / FULL_ROWS, 1));
    }

    /** What {@link #falling} leaves of an amount. */
    int rising(int amount) {
        return amount - falling(amount);
    }
}
