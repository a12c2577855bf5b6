package org.cascade4j.cuda.internal;

import java.util.List;
import java.util.stream.LongStream;
import org.cascade4j.internal.data.RowRange;

/**
 * A range of rows for each member, on the device.
 *
 * @param ringRows after which the first row comes again
 * @param longest no range is longer
 */
record Ranges(long address, int ringRows, int longest) {
    /** Adds the kernels' struct Range for each, and returns the offset. */
    static long write(Packet packet, List<RowRange> ranges, int ringRows) {
        return packet.integers(
                ranges.stream().flatMapToLong(range -> LongStream.of(range.row(0, ringRows), range.count())));
    }
}
