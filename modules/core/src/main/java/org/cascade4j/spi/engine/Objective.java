package org.cascade4j.spi.engine;

import org.cascade4j.Output;

/**
 * What the outputs compute and are trained on.
 *
 * @param primeOffset added to the slope of a sigmoid output, so that a saturated output still learns (Fahlman 1988)
 */
public record Objective(Output output, double primeOffset) {}
