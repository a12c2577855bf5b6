package org.cascade4j.cuda.internal;

import java.util.List;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;

/** The passes of boosting by the kernels of trees.cu. The rows go to the device once, and only sums over them come back. */
final class CudaTreePass implements TreePass {
    private final Session session;
    private final DeviceBins bins;
    private final DeviceBatch batch;
    private final DeviceHistograms counter;

    /** The session is in float64, and {@link #close} closes it. */
    CudaTreePass(Session session, BinnedRows rows) {
        this.session = session;
        bins = new DeviceBins(session, rows);
        batch = new DeviceBatch(session, bins);
        counter = new DeviceHistograms(session);
    }

    @Override
    public Totals differentiate(Batch next) {
        return batch.differentiate(next);
    }

    @Override
    public void histograms(Level level, long[][] histograms) {
        counter.count(batch, level, histograms);
    }

    @Override
    public double[] leafSums(List<Split> tests) {
        return batch.leafSums(tests);
    }

    @Override
    public void add(Tree tree) {
        bins.add(tree);
    }

    @Override
    public double loss(RowRange rows) {
        return bins.loss(rows);
    }

    @Override
    public double[] sums(RowRange rows) {
        return bins.sums(rows);
    }

    @Override
    public void close() {
        session.close();
    }
}
