package org.cascade4j.internal.boosting;

import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.engine.TreePassContract;
import org.cascade4j.spi.engine.BinnedRows;
import org.cascade4j.spi.engine.TreePass;

class HostTreePassTest extends TreePassContract {
    @Override
    protected TreePass open(BinnedRows rows, WorkerPool pool) {
        return new HostTreePass(rows, pool);
    }
}
