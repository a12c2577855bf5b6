package org.cascade4j.cuda.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;

/**
 * Makes the stages of one set of rows. Shards train in rounds, each of which is a short part of a longer stage. A part's arrays
 * and graphs therefore outlast it, until the next part takes them over or another stage starts.
 */
final class StageCache implements AutoCloseable {
    private final Function<StagePlan, CudaStage> maker;
    private final Map<CudaStage.Shape, CudaStage> idle = new HashMap<>();
    private boolean closed;

    StageCache(Function<StagePlan, CudaStage> maker) {
        this.maker = maker;
    }

    synchronized Stage start(StagePlan plan, List<double[]> weights) {
        CudaStage.Shape shape = CudaStage.Shape.of(plan);
        if (!idle.keySet().stream().allMatch(shape::isOfSameStage)) {
            freeIdle();
        }
        CudaStage stage = Objects.requireNonNullElseGet(idle.remove(shape), () -> maker.apply(plan));
        try {
            stage.start(plan, weights);
        } catch (RuntimeException | Error failure) {
            stage.close();
            throw failure;
        }
        return plan.isPart() ? new Part(shape, stage) : stage;
    }

    private synchronized void release(CudaStage.Shape shape, CudaStage stage) {
        if (closed || idle.putIfAbsent(shape, stage) != null) {
            stage.close();
        }
    }

    private void freeIdle() {
        idle.values().forEach(CudaStage::close);
        idle.clear();
    }

    @Override
    public synchronized void close() {
        closed = true;
        freeIdle();
    }

    /** A stage that goes back to the cache when it is closed. */
    private final class Part implements Stage {
        private final CudaStage.Shape shape;
        private final CudaStage stage;
        private boolean released;

        Part(CudaStage.Shape shape, CudaStage stage) {
            this.shape = shape;
            this.stage = stage;
        }

        @Override
        public void advance(int steps) {
            stage.advance(steps);
        }

        @Override
        public List<Check> check() {
            return stage.check();
        }

        @Override
        public List<double[]> keptWeights() {
            return stage.keptWeights();
        }

        @Override
        public void close() {
            if (!released) {
                released = true;
                release(shape, stage);
            }
        }
    }
}
