package org.cascade4j.diagnostics;

import org.jspecify.annotations.Nullable;

/**
 * One kind of work on one engine, compared with another engine and timed.
 *
 * @param work what was run, such as {@code candidate epoch}
 * @param difference the largest difference from the other engine's results, relative to their norm; NaN if it failed to run
 * @param seconds of one epoch or step, the fastest of a few; NaN after a failure
 * @param failure what went wrong, or null if the engines agree to rounding
 */
public record EngineCheck(
        String work,
        double difference,
        double seconds,
        @Nullable String failure) {}
