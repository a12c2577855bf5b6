package org.cascade4j.internal.engine.shard;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.BiFunction;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/**
 * One shard of a {@link ShardedTreePass}: its binned rows and their sums. Every call brings all the trees so far, so a shard that
 * has been made again gives the same results as one that was never lost.
 */
public final class TreeShard implements Shards.Resource {
    private final BinnedRows rows;
    private final WorkerPool pool;
    private final @Nullable TreePass pass;
    private int treesAdded;

    public TreeShard(BinnedRows rows, int threads, BiFunction<BinnedRows, WorkerPool, TreePass> opener) {
        this.rows = rows;
        pool = new WorkerPool(threads);
        pass = rows.size() == 0 ? null : opener.apply(rows, pool);
    }

    /** 0 if it has no rows. */
    int rowBytes() {
        return rows.size() == 0 ? 0 : BinnedCopies.rowBytes(rows);
    }

    private TreePass after(List<TreePass.Tree> trees) {
        TreePass own = requireNonNull(pass);
        while (treesAdded < trees.size()) {
            own.add(trees.get(treesAdded++));
        }
        return own;
    }

    double loss(List<TreePass.Tree> trees, RowRange range) {
        return range.count() == 0 ? 0 : after(trees).loss(range);
    }

    /** A copy of at least one row, whose sums start from the trees. */
    BinnedRows copy(List<TreePass.Tree> trees, RowRange range) {
        BinnedRows copy = BinnedCopies.blank(rows, range.count());
        BinnedCopies.copy(rows, range, copy, 0);
        System.arraycopy(after(trees).sums(range), 0, copy.start(), 0, copy.start().length);
        return copy;
    }

    @Override
    public void close() {
        if (pass != null) {
            pass.close();
        }
        pool.close();
    }
}
