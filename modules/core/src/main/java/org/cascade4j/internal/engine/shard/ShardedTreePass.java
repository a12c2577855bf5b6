package org.cascade4j.internal.engine.shard;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/**
 * The passes of boosting over shards, in the order of a {@link ShardLayout}, with the results that one process would get.
 *
 * <p>A round trip for each level would take far longer than counting a batch does. So the shards do the work that grows with the
 * table: they keep the bins, add the trees to their rows' sums, and sum the losses. One round trip fetches a window of binned rows
 * with their present sums, which serves the batches of many trees, and their histograms are counted here.
 */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings("serial")
public final class ShardedTreePass implements TreePass {
    /** A window takes this much, unless one batch needs more. */
    public static final int WINDOW_BYTES = 32 << 20;

    /** {@link Batch#draws} serves this many rows at a time. */
    private static final int DRAWN_TOGETHER = 8;

    private final Shards<TreeShard> shards;
    private final ShardLayout layout;
    private final Function<BinnedRows, TreePass> opener;
    private final int windowRows;
    private final List<Tree> trees = new ArrayList<>();
    private @Nullable Window window;

    /** The rows of the whole that are here, which never wrap around its end. */
    private record Window(int start, int count, TreePass pass) {
        RowRange own(RowRange range, int ringRows) {
            return new RowRange(range.row(0, ringRows) - start, range.count());
        }

        boolean has(RowRange range, int ringRows) {
            int first = own(range, ringRows).start();
            return count == ringRows || (first >= 0 && range.count() <= count - first);
        }
    }

    /** What a shard gives to a fetch, and where each run of it belongs. */
    private record Part(BinnedRows rows, List<ShardLayout.Run> runs) implements Serializable {}

    /**
     * Closing this closes the shards.
     *
     * @param opener starts the pass over a window
     */
    public ShardedTreePass(
            Shards<TreeShard> shards, ShardLayout layout, int windowBytes, Function<BinnedRows, TreePass> opener) {
        this.shards = shards;
        this.layout = layout;
        this.opener = opener;
        windowRows = windowBytes / shards.reduce((index, shard) -> shard.rowBytes(), Math::max);
    }

    @Override
    public Totals differentiate(Batch batch) {
        Window current = window;
        if (current == null || !current.has(batch.rows(), layout.rows())) {
            closeWindow();
            RowRange rows = windowFor(batch.rows());
            current = new Window(rows.start(), rows.count(), opener.apply(fetch(rows)));
            window = current;
        }
        // A row's draw comes from the seed plus its number.
        return current.pass()
                .differentiate(new Batch(
                        current.own(batch.rows(), layout.rows()),
                        batch.view(),
                        batch.output(),
                        batch.share(),
                        batch.seed() + current.start(),
                        batch.spread()));
    }

    /** The batch and the rows after it, where the next batches lie. */
    private RowRange windowFor(RowRange batch) {
        int rows = layout.rows();
        int first = batch.row(0, rows);
        if (rows <= windowRows || batch.count() > rows - first) {
            return new RowRange(0, rows);
        }
        int start = first - first % DRAWN_TOGETHER;
        // Whole batches, since a part of one would be fetched again.
        int wanted = Math.max(1, windowRows / batch.count()) * batch.count();
        return new RowRange(start, first - start + Math.min(wanted, rows - first));
    }

    /** The range has a row. */
    private BinnedRows fetch(RowRange range) {
        List<Part> parts = shards.reduce(new FetchTask(layout, PackedTrees.of(trees), range), (earlier, later) -> {
            earlier.addAll(later);
            return earlier;
        });
        BinnedRows fetched = BinnedCopies.blank(parts.get(0).rows(), range.count());
        for (Part part : parts) {
            int done = 0;
            for (ShardLayout.Run run : part.runs()) {
                BinnedCopies.copy(part.rows(), new RowRange(done, run.rows().count()), fetched, run.position());
                done += run.rows().count();
            }
        }
        return fetched;
    }

    private record FetchTask(ShardLayout layout, PackedTrees trees, RowRange range)
            implements Shards.Task<TreeShard, List<Part>> {
        @Override
        public List<Part> run(int index, TreeShard shard) {
            List<Part> parts = new ArrayList<>();
            RowRange own = layout.local(index, range);
            if (own.count() > 0) {
                parts.add(new Part(shard.copy(trees.unpacked(), own), layout.runs(index, range)));
            }
            return parts;
        }
    }

    private record LossTask(ShardLayout layout, PackedTrees trees, RowRange range)
            implements Shards.Task<TreeShard, Double> {
        @Override
        public Double run(int index, TreeShard shard) {
            return shard.loss(trees.unpacked(), layout.local(index, range));
        }
    }

    @Override
    public void histograms(Level level, long[][] histograms) {
        requireNonNull(window).pass().histograms(level, histograms);
    }

    @Override
    public double[] leafSums(List<Split> tests) {
        return requireNonNull(window).pass().leafSums(tests);
    }

    @Override
    public void add(Tree tree) {
        if (window != null) {
            window.pass().add(tree);
        }
        trees.add(tree);
    }

    @Override
    public double loss(RowRange rows) {
        return window != null && window.has(rows, layout.rows())
                ? window.pass().loss(window.own(rows, layout.rows()))
                : shards.reduce(new LossTask(layout, PackedTrees.of(trees), rows), Double::sum);
    }

    @Override
    public double[] sums(RowRange rows) {
        return rows.count() == 0 ? new double[0] : fetch(rows).start();
    }

    private void closeWindow() {
        if (window != null) {
            window.pass().close();
            window = null;
        }
    }

    @Override
    public void close() {
        closeWindow();
        shards.close();
    }
}
