package org.cascade4j.spi.engine;

import java.util.List;

/** The members of an ensemble, being trained at one size by a {@link StagePlan}. For one thread. */
public interface Stage extends AutoCloseable {
    /**
     * What a check found of one member.
     *
     * @param train summed over the batches since the check before, with dropout
     * @param validation zeros if it has no validation rows
     */
    record Check(ErrorSums train, ErrorSums validation) {}

    /** Takes every member through the plan's next steps. It may return before a device has finished them. */
    void advance(int steps);

    /**
     * Measures each member on its validation rows, and keeps its weights if their loss is at most that of every
     * check before. A member with no validation rows therefore keeps its latest.
     */
    List<Check> check();

    /** Each member's kept weights; before any check, those that it started with. */
    List<double[]> keptWeights();

    @Override
    void close();
}
