package org.cascade4j.internal.data;

import java.io.Serializable;

/** Neighbouring rows of a {@code BatchRows}. The rows form a ring: after the last comes the first again. */
public record RowRange(int start, int count) implements Serializable {
    public static final RowRange NONE = new RowRange(0, 0);

    /** The number of the row at this position in the range, among so many rows. */
    public int row(int position, int rows) {
        return (int) (((long) start + position) % rows);
    }
}
