package org.cascade4j.internal.engine.shard;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.Engine;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.DeltaMoments;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.shard.Shards;
import org.jspecify.annotations.Nullable;

/**
 * The passes as sums over shards. A task carries the units installed so far and the residual, so a shard that was lost
 * and made again catches up by itself.
 */
// Tasks travel only between the JVMs of one job, so they may use members that are not public.
@SuppressWarnings("serial")
public final class ShardedPasses implements Passes {
    private final Shards<Shard> shards;
    private final List<Change> changes = new ArrayList<>();
    private long changeCount;

    /** One shard's engine, and how far it has got. */
    public static final class Shard implements Shards.Resource {
        private final @Nullable Passes passes;
        private final Engine engine;
        private long applied;

        /** A shard with no rows has no passes. */
        public Shard(@Nullable Passes passes, Engine engine) {
            this.passes = passes;
            this.engine = engine;
        }

        public Engine engine() {
            return engine;
        }

        private Optional<Passes> after(List<Change> changes) {
            for (Change change : changes) {
                if (passes != null && change.number() > applied) {
                    change.action().applyTo(passes);
                    applied = change.number();
                }
            }
            return Optional.ofNullable(passes);
        }

        @Override
        public void close() {
            if (passes != null) {
                passes.close();
            }
        }
    }

    private interface Action extends Serializable {
        void applyTo(Passes passes);
    }

    private interface Pass<R> extends Serializable {
        R run(Passes passes);
    }

    private record Change(long number, boolean ofResidual, Action action) implements Serializable {}

    /** Closing this closes the shards. */
    public ShardedPasses(Shards<Shard> shards) {
        this.shards = shards;
    }

    private <R> R reduce(Pass<R> pass, R ofNoRows, Shards.Merge<R> merge) {
        List<Change> soFar = List.copyOf(changes);
        return shards.reduce((index, shard) -> shard.after(soFar).map(pass::run).orElse(ofNoRows), merge);
    }

    @Override
    public ErrorSums outputs(double[] weights, double @Nullable [] gradient) {
        int length = gradient == null ? 0 : gradient.length;
        return reduce(
                        passes -> PassSums.of(length, into -> passes.outputs(weights, into)),
                        PassSums.NONE,
                        PassSums::plus)
                .writeTo(gradient);
    }

    @Override
    public DeltaMoments keepDeltas(double[] weights, boolean raw) {
        double[] copy = weights.clone();
        changes.removeIf(Change::ofResidual);
        DeltaMoments moments = raw
                ? DeltaMoments.NONE
                : reduce(passes -> passes.keepDeltas(copy, false), DeltaMoments.NONE, DeltaMoments::plus);
        changes.add(new Change(++changeCount, true, passes -> passes.keepDeltas(copy, raw)));
        return moments;
    }

    @Override
    public void centreResidual(DeltaMoments moments) {
        changes.add(new Change(++changeCount, true, passes -> passes.centreResidual(moments)));
    }

    @Override
    public void candidates(Candidates pool) {
        List<Activation> activations = pool.activations();
        double[] weights = pool.weights();
        double[] factors = pool.factors();
        double[] curvatures = pool.curvatures();
        boolean withSquares = pool.withSquares();
        PassSums sums = reduce(
                passes -> {
                    Candidates own =
                            new Candidates(activations, weights, factors.length / activations.size(), withSquares);
                    System.arraycopy(factors, 0, own.factors(), 0, factors.length);
                    System.arraycopy(curvatures, 0, own.curvatures(), 0, curvatures.length);
                    passes.candidates(own);
                    return new PassSums(
                            ErrorSums.ZERO,
                            results(own).flatMapToDouble(Arrays::stream).toArray());
                },
                PassSums.NONE,
                PassSums::plus);
        results(pool).forEachOrdered(DoubleBuffer.wrap(sums.numbers())::get);
    }

    private static Stream<double[]> results(Candidates pool) {
        return Stream.of(pool.gradient(), pool.correlations(), pool.squares());
    }

    @Override
    public void install(double[] weights, Activation activation) {
        double[] copy = weights.clone();
        changes.add(new Change(++changeCount, false, passes -> passes.install(copy, activation)));
    }

    @Override
    public void close() {
        shards.close();
    }
}
