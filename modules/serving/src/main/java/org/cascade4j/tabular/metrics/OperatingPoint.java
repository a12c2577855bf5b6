package org.cascade4j.tabular.metrics;

import org.jspecify.annotations.Nullable;

/**
 * What follows from flagging every row whose probability of the positive class is at least a threshold.
 *
 * @param threshold the least probability that is flagged
 * @param flagged the share of all rows that is flagged
 * @param precision the share of flagged rows that is positive; null if none is flagged
 * @param recall the share of positive rows that is flagged
 * @param falsePositiveRate the share of negative rows that is flagged
 * @param f1 the harmonic mean of precision and recall
 * @param lift the precision over the share of all rows that is positive; null if none is flagged
 */
public record OperatingPoint(
        double threshold,
        double flagged,
        @Nullable Double precision,
        double recall,
        double falsePositiveRate,
        double f1,
        @Nullable Double lift) {}
