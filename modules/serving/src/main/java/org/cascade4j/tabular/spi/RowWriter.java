package org.cascade4j.tabular.spi;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a table one row at a time. Closing it completes the file, and leaves the stream open. */
public interface RowWriter extends Closeable {
    /**
     * Writes a row: a {@link Number} for each column of numbers, text for the others, and null for a missing value.
     *
     * @throws IOException if it cannot be written
     */
    void write(List<? extends @Nullable Object> cells) throws IOException;

    /**
     * Passes on the rows so far, if the format can be read before it is complete.
     *
     * @throws IOException if they cannot be written
     */
    default void flush() throws IOException {}
}
