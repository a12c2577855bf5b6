package org.cascade4j.internal.engine;

import org.cascade4j.Activation;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.DeltaMoments;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;
import org.jspecify.annotations.Nullable;

/** Passes that move to the CPU, with their installed units and residual, if the GPU's memory runs out. */
record FailoverPasses(Failover<Passes> target) implements Passes {
    @Override
    public ErrorSums outputs(double[] weights, double @Nullable [] gradient) {
        return target.call(passes -> passes.outputs(weights, gradient));
    }

    @Override
    public DeltaMoments keepDeltas(double[] weights, boolean raw) {
        double[] copy = weights.clone();
        return target.change(passes -> passes.keepDeltas(copy, raw));
    }

    @Override
    public void centreResidual(DeltaMoments moments) {
        target.apply(passes -> passes.centreResidual(moments));
    }

    @Override
    public void candidates(Candidates pool) {
        target.call(passes -> {
            passes.candidates(pool);
            return pool;
        });
    }

    @Override
    public void install(double[] weights, Activation activation) {
        double[] copy = weights.clone();
        target.apply(passes -> passes.install(copy, activation));
    }

    @Override
    public void close() {
        target.close();
    }
}
