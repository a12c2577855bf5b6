package org.cascade4j.tabular.spi;

/**
 * A cell that a sheet shows as a percentage. It is the number itself, and also serves a model that learned from text such as
 * {@code 46%}.
 *
 * @param fraction 0.46 for 46%
 */
public record Percentage(double fraction) {}
