package org.cascade4j.tabular.internal.read;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * What a reader is to keep in its chunks.
 *
 * @param skipped the columns that are not read at all
 * @param carried those that are also kept as written
 * @param marks each column's decimal mark, as far as the earlier chunks have shown it
 * @param withEmptyRows whether a record that has only blank cells is a row
 * @param endAtBadRow whether a malformed row ends its chunk, so that no later fault is reported before it
 * @param maxRows of a chunk, where the reader can choose
 */
public record ChunkFormat(
        Layout layout,
        BitSet skipped,
        List<Integer> carried,
        IntUnaryOperator marks,
        boolean withEmptyRows,
        boolean endAtBadRow,
        int maxRows) {

    ChunkFormat withAtMost(int rows) {
        return new ChunkFormat(layout, skipped, carried, marks, withEmptyRows, endAtBadRow, Math.min(maxRows, rows));
    }
}
