package org.cascade4j.internal.engine.common;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.cascade4j.internal.concurrent.WorkerPool;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;

/** A {@link Stage} as a loop over passes, with the weights and their update in Java arrays. */
public final class HostStage implements Stage {
    private final StagePlan plan;
    private final WeightSigns signs;
    private final List<Member> members = new ArrayList<>();
    private final List<BatchPass> passes = new ArrayList<>();
    private final WorkerPool pool;
    private int step;

    /** A stage whose weights are free. */
    public HostStage(IntFunction<BatchPass> newPass, StagePlan plan, List<double[]> weights, int threads) {
        this(newPass, plan, weights, threads, WeightSigns.NONE);
    }

    /**
     * Whole members share out threads better than rows do, since their updates run side by side too.
     *
     * @param newPass makes a pass with so many threads
     * @param signs which the weights are given at the start and after every step
     */
    public HostStage(
            IntFunction<BatchPass> newPass, StagePlan plan, List<double[]> weights, int threads, WeightSigns signs) {
        this.signs = signs;
        this.plan = plan;
        int sideBySide = Math.min(threads, weights.size());
        for (int thread = 0; thread < sideBySide; thread++) {
            passes.add(newPass.apply(threads / sideBySide));
        }
        weights.forEach(start -> members.add(new Member(members.size(), start)));
        pool = new WorkerPool(sideBySide);
    }

    private final class Member {
        private final int index;
        private final double[] weights;
        private final double[] gradient;
        private final List<RowRange> batches;
        private final Muon update;
        private ErrorSums trained = ErrorSums.ZERO;
        private double[] kept;
        private double keptLoss = Double.POSITIVE_INFINITY;

        Member(int index, double[] start) {
            this.index = index;
            weights = start.clone();
            signs.project(weights);
            kept = weights.clone();
            gradient = new double[start.length];
            batches = plan.batches(index);
            update = new Muon(plan.topology(), plan.update());
        }

        void step(BatchPass pass, int at) {
            trained = trained.plus(
                    pass.run(plan.topology(), weights, gradient, batches.get(at), plan.dropout(index, at)));
            signs.mask(weights, gradient);
            update.step(weights, gradient, plan.rate(at), pass);
            signs.project(weights);
        }

        Check check(BatchPass pass) {
            RowRange rows = plan.members().get(index).validation();
            Check check = new Check(
                    trained,
                    rows.count() == 0 ? ErrorSums.ZERO : pass.run(plan.topology(), weights, null, rows, Dropout.NONE));
            trained = ErrorSums.ZERO;
            if (check.validation().loss() <= keptLoss) {
                keptLoss = check.validation().loss();
                kept = weights.clone();
            }
            return check;
        }
    }

    @Override
    public void advance(int steps) {
        int from = step;
        step += steps;
        pool.runInTurns(
                members.size(),
                steps,
                (thread, member, turn) -> members.get(member).step(passes.get(thread), from + turn));
    }

    @Override
    public List<Check> check() {
        Check[] checks = new Check[members.size()];
        pool.run(
                checks.length,
                (thread, member) -> checks[member] = members.get(member).check(passes.get(thread)));
        return List.of(checks);
    }

    @Override
    public List<double[]> keptWeights() {
        return members.stream().map(member -> member.kept).toList();
    }

    @Override
    public void close() {
        pool.close();
        passes.forEach(BatchPass::close);
    }
}
