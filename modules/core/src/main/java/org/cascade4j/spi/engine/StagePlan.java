package org.cascade4j.spi.engine;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/**
 * All that decides a {@link Stage}. A step's batch, dropout and rate are functions of its number, so a device can be
 * given them all at the start.
 *
 * @param topology its hidden units are all ReLU
 * @param steps over which the rate rises and then falls to zero; a stage may end sooner
 * @param batchRows the most rows in a step
 * @param dropout the share of the hidden units that is switched off
 * @param window where these steps lie in a longer stage
 */
public record StagePlan(
        Topology topology,
        List<Member> members,
        int steps,
        int batchRows,
        double dropout,
        StagePlan.Rates update,
        Window window)
        implements Serializable {
    /** The steps from {@code first} on, of a stage of {@code total}. */
    public record Window(int first, int total) implements Serializable {}
    /** One member's rows, and the seed of its batches and dropout. The validation range may be empty. */
    public record Member(RowRange train, RowRange validation, long seed) implements Serializable {}

    public StagePlan {
        members = List.copyOf(members);
    }

    /** A whole stage. */
    public StagePlan(
            Topology topology, List<Member> members, int steps, int batchRows, double dropout, StagePlan.Rates update) {
        this(topology, members, steps, batchRows, dropout, update, new Window(0, steps));
    }

    /** Some of this stage's steps, at their own rates, for other rows. */
    public StagePlan part(int from, int count, List<Member> others, int otherBatchRows) {
        return new StagePlan(
                topology,
                others,
                count,
                otherBatchRows,
                dropout,
                update,
                new Window(window.first + from, window.total));
    }

    /** Whether it has only some of a longer stage's steps. */
    public boolean isPart() {
        return steps < window.total;
    }

    public StagePlan withRateTimes(double factor) {
        StagePlan.Rates scaled = new StagePlan.Rates(
                factor * update.rate(),
                update.outputRate(),
                update.embeddingRate(),
                update.embeddingDecay(),
                update.sparsity());
        return new StagePlan(topology, members, steps, batchRows, dropout, scaled, window);
    }

    /** The steps in which a member sees all its rows. */
    public int stepsPerEpoch(int member) {
        return (members.get(member).train().count() - 1) / batchRows + 1;
    }

    /**
     * A member's batch at each step. They are of one size and evenly spaced over its rows, so neighbours may overlap a
     * little, and every epoch takes them in a new order.
     */
    public List<RowRange> batches(int member) {
        RowRange train = members.get(member).train();
        int size = Math.min(batchRows, train.count());
        int perEpoch = stepsPerEpoch(member);
        RandomGenerator random = new SplittableRandom(members.get(member).seed());
        List<RowRange> batches = new ArrayList<>();
        while (batches.size() < window.first + steps) {
            for (int batch : Vectors.permutation(perEpoch, random)) {
                int offset = (int) ((long) (train.count() - size) * batch / Math.max(1, perEpoch - 1));
                batches.add(new RowRange(train.start() + offset, size));
            }
        }
        return batches.subList(window.first, window.first + steps);
    }

    public Dropout dropout(int member, int step) {
        return Dropout.draw(
                dropout,
                topology.hidden(),
                new SplittableRandom(members.get(member).seed() + 1 + window.first + step));
    }

    /** The learning rate of a step, counted from 0. */
    public double rate(int step) {
        int at = window.first + step;
        return update.rate()
                * Math.min(1, (at + 1.0) / Math.max(5, window.total / 20))
                * (1 - (double) at / window.total);
    }

    /**
     * How far to move, and how hard to regularise. All but the first are in units of the step's rate.
     *
     * @param rate the largest learning rate
     * @param outputRate the outputs' rate
     * @param embeddingRate the embeddings' rate
     * @param embeddingDecay the share of each embedding weight that a step takes away
     * @param sparsity the root mean square that a step takes away from each input's outgoing weights
     */
    public record Rates(double rate, double outputRate, double embeddingRate, double embeddingDecay, double sparsity)
            implements Serializable {}
}
