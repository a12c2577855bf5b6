package org.cascade4j.cuda.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.cascade4j.Output;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.TreePassContract;
import org.cascade4j.internal.engine.TreeSample;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CudaTreePassTest extends TreePassContract {
    @BeforeAll
    static void assumeADriver() {
        Accelerators.assumeADriver();
    }

    @Override
    protected TreePass open(BinnedRows rows, WorkerPool pool) {
        return Engines.openTreesOnCard(0, rows);
    }

    @Test
    void rowsThatTakeSeveralCopiesAndSeveralTurnsOfEachBlockAreAllThere() {
        TreeSample sample = new TreeSample(270_001, 4, new Objective(Output.LINEAR, 0));
        RowRange ring = new RowRange(200_000, 270_001);
        try (TreePass pass = open(sample.rows(), WorkerPool.CALLER)) {
            TreePass.Batch batch = new TreePass.Batch(ring, 1, 3, 1, 0, 1);
            TreePass.Tree tree = sample.tree(1, 1);
            assertThat(pass.differentiate(batch)).isEqualTo(sample.totals(batch));
            assertThat(pass.leafSums(tree.tests())).isEqualTo(sample.leafSums(batch, tree.tests()));
            pass.add(tree);
            sample.add(tree);
            assertThat(pass.sums(ring)).isEqualTo(sample.sums(ring));
            assertThat(pass.loss(ring)).isCloseTo(sample.loss(ring), withinPercentage(1e-9));
        }
    }
}
