package org.cascade4j.cuda.internal;

import java.nio.DoubleBuffer;
import java.util.List;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.TreePass;
import org.cascade4j.spi.engine.TreePass.Totals;

/** The rows that the present tree learns from, with their derivatives and their leaves on the device. */
final class DeviceBatch {
    private static final int TOTALS_BYTES = 4 * Double.BYTES;
    private static final int MIN_SLICE_ROWS = 256;
    private static final int MAX_SLICES = 512;

    /** Leaf sums are cut into no more slices than give this many threads, which fill a card. */
    private static final int MAX_THREADS = 1 << 18;

    private final Session session;
    private final DeviceBins bins;
    private final Session.Array pairs;
    private final Session.Array sampled;
    private final Session.Array leaves;
    private final Session.Array partials;
    private final Session.Array totals;
    private TreePass.Batch batch = new TreePass.Batch(RowRange.NONE, 0, 0, 1, 0, 1);

    DeviceBatch(Session session, DeviceBins bins) {
        this.session = session;
        this.bins = bins;
        pairs = session.array();
        sampled = session.array();
        leaves = session.array();
        partials = session.array();
        totals = session.array();
    }

    int rows() {
        return batch.rows().count();
    }

    /** Moves to a batch, and keeps its derivatives. */
    Totals differentiate(TreePass.Batch next) {
        batch = next;
        pairs.reserve(2L * Float.BYTES * rows() * bins.outputs());
        sampled.reserve(rows());
        leaves.reserve(rows());
        int blocks = DeviceBins.totalBlocks(next.rows());
        session.launch(
                Kernel.DIFFERENTIATE,
                blocks,
                Device.THREADS * TOTALS_BYTES,
                bins.fields(next.rows())
                        .add(bins.objective())
                        .add(derivatives())
                        .add(next.output(), next.seed(), (int) (256 * next.share()))
                        .addDoubles(next.spread(), Totals.MAX_ERROR)
                        .add(totals.reserve((long) blocks * TOTALS_BYTES)));
        DoubleBuffer parts = session.receive(totals.address(), (long) blocks * TOTALS_BYTES)
                .bytes()
                .asDoubleBuffer();
        Totals sum = Totals.ZERO;
        for (int block = 0; block < blocks; block++) {
            sum = sum.plus(new Totals(parts.get(), parts.get(), parts.get(), parts.get()));
        }
        return sum;
    }

    /** The kernels' struct Derivatives. */
    private Fields derivatives() {
        return new Fields().add(pairs.address(), sampled.address(), leaves.address(), rows());
    }

    /** The first fields of the kernels' struct Histograms, as far as the output. */
    Fields fields() {
        return bins.fields(batch.rows()).add(derivatives()).add(batch.view(), batch.output());
    }

    /** Queues the rows' way through these tests. */
    void findLeaves(List<TreePass.Split> tests) {
        session.forEach(
                Kernel.FIND_LEAVES,
                rows(),
                bins.fields(batch.rows())
                        .add(DeviceBins.tests(batch.view(), tests))
                        .add(leaves.address()));
    }

    double[] leafSums(List<TreePass.Split> tests) {
        findLeaves(tests);
        int pairsOfSums = bins.outputs() << tests.size();
        double[] sums = new double[2 * pairsOfSums];
        long bytes = (long) sums.length * Double.BYTES;
        long slices = Math.max(1, Math.min(rows() / MIN_SLICE_ROWS, Math.min(MAX_THREADS / pairsOfSums, MAX_SLICES)));
        session.forEach(
                Kernel.LEAF_SUMS,
                slices * pairsOfSums,
                derivatives()
                        .add(1L << tests.size(), bins.outputs(), Sizes.parts(rows(), slices))
                        .add(partials.reserve(slices * bytes)));
        session.forEach(
                Kernel.ADD_UP,
                sums.length,
                new Fields().add(partials.address(), sums.length, slices, totals.reserve(bytes)));
        session.receive(totals.address(), bytes).bytes().asDoubleBuffer().get(sums);
        return sums;
    }
}
