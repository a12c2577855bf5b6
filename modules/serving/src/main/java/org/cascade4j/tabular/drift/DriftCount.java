package org.cascade4j.tabular.drift;

/**
 * How many rows of a table have one {@link Drift}.
 *
 * @param column the column's name
 * @param kind how its cells differ
 * @param rows the number of such rows
 */
public record DriftCount(String column, Drift.Kind kind, long rows) {}
