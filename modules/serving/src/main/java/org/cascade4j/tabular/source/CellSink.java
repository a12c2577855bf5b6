package org.cascade4j.tabular.source;

import org.jspecify.annotations.Nullable;

/** Receives the cells of one row, from left to right. */
public interface CellSink {
    /** Adds a number. NaN is a missing value. */
    void add(double number);

    /**
     * Adds a {@link Number}, a {@link Boolean}, a date, time or duration of {@code java.time}, {@code java.util} or {@code
     * java.sql}, or text as a file would have it. Null is a missing value, and any other object stands for its text.
     */
    void add(@Nullable Object value);
}
