package org.cascade4j.tabular.metrics;

import org.jspecify.annotations.Nullable;

/**
 * How well one class was predicted.
 *
 * @param label the class
 * @param rows the number of rows that have it
 * @param precision null if it was never predicted
 * @param recall null if no row has it
 */
public record ClassMetrics(
        String label,
        long rows,
        @Nullable Double precision,
        @Nullable Double recall) {}
