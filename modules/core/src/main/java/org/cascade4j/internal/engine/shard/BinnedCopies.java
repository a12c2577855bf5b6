package org.cascade4j.internal.engine.shard;

import static org.cascade4j.spi.engine.BinnedRows.BLOCK_ROWS;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.BinnedRows;

/** Copies ranges of {@link BinnedRows}, whose blocks need not line up. */
final class BinnedCopies {
    private BinnedCopies() {}

    /** What one of these rows takes. */
    static int rowBytes(BinnedRows rows) {
        int[][][] block = rows.blocks().get(0);
        return block.length * block[0].length * Integer.BYTES
                + rows.outputs() * (Float.BYTES + Double.BYTES)
                + Float.BYTES;
    }

    /** Room for so many rows like these. */
    static BinnedRows blank(BinnedRows like, int size) {
        int[][][] shape = like.blocks().get(0);
        List<int[][][]> blocks = new ArrayList<>();
        for (int left = size; left > 0; left -= BLOCK_ROWS) {
            blocks.add(new int[shape.length][shape[0].length][Math.min(left, BLOCK_ROWS)]);
        }
        int cells = Math.multiplyExact(size, like.outputs());
        return new BinnedRows(blocks, new float[cells], new float[size], new double[cells], like.objective());
    }

    /** Copies a range of one ring of rows to the other rows from a position on. */
    static void copy(BinnedRows from, RowRange range, BinnedRows to, int position) {
        int outputs = from.outputs();
        for (int done = 0; done < range.count(); ) {
            int source = range.row(done, from.size());
            int target = position + done;
            int count = Math.min(
                    Math.min(range.count() - done, from.size() - source),
                    BLOCK_ROWS - Math.max(source % BLOCK_ROWS, target % BLOCK_ROWS));
            int[][][] sources = from.blocks().get(source / BLOCK_ROWS);
            int[][][] targets = to.blocks().get(target / BLOCK_ROWS);
            for (int view = 0; view < sources.length; view++) {
                for (int group = 0; group < sources[view].length; group++) {
                    System.arraycopy(
                            sources[view][group],
                            source % BLOCK_ROWS,
                            targets[view][group],
                            target % BLOCK_ROWS,
                            count);
                }
            }
            System.arraycopy(from.targets(), source * outputs, to.targets(), target * outputs, count * outputs);
            System.arraycopy(from.start(), source * outputs, to.start(), target * outputs, count * outputs);
            System.arraycopy(from.weights(), source, to.weights(), target, count);
            done += count;
        }
    }
}
