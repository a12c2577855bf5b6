package org.cascade4j.internal.engine.shard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.cascade4j.spi.shard.Shards;

/**
 * A stage by local steps with outer momentum, as in DiLoCo (Douillard and others 2023). In a round, every shard starts
 * from the same weights and takes the plan's next steps on its share of each batch. Their moves are averaged by the
 * shards' rows, and applied with Nesterov's momentum. The update of the local steps starts afresh in each round, so a
 * shard keeps nothing between rounds that could be lost.
 */
final class AveragedStage implements Stage {
    /** A round has this many steps. The one before a check takes what is left, which is under twice as many. */
    private static final int ROUND_STEPS = 50;

    /** Shards that drift far apart average badly, so they move at this share of the rate, and momentum makes it up. */
    private static final double LOCAL_RATE = 0.5;

    private static final double MOMENTUM = 0.6;

    private final Shards<ShardedBatchRows.Shard> shards;
    private final ShardLayout layout;
    private final BatchPass pass;
    private final StagePlan plan;
    private final List<double[]> weights;
    private final List<double[]> kept;
    private final double[][] velocities;
    private final double[] keptLosses;
    private final List<ErrorSums> trained;
    private int taken;
    private int wanted;

    AveragedStage(
            Shards<ShardedBatchRows.Shard> shards,
            ShardLayout layout,
            BatchPass pass,
            StagePlan plan,
            List<double[]> start) {
        this.shards = shards;
        this.layout = layout;
        this.pass = pass;
        this.plan = plan;
        weights = new ArrayList<>(start.stream().map(double[]::clone).toList());
        kept = new ArrayList<>(weights);
        velocities = new double[start.size()][start.get(0).length];
        keptLosses = Vectors.filled(start.size(), Double.POSITIVE_INFINITY);
        trained = new ArrayList<>(Collections.nCopies(start.size(), ErrorSums.ZERO));
    }

    @Override
    public void advance(int steps) {
        wanted += steps;
        while (wanted - taken >= 2 * ROUND_STEPS) {
            runRound(ROUND_STEPS);
        }
    }

    private void runRound(int steps) {
        List<PassSums> results = shards.reduce(
                new Round(layout, plan, taken, steps, List.copyOf(weights)),
                (earlier, later) -> IntStream.range(0, earlier.size())
                        .mapToObj(member -> earlier.get(member).plus(later.get(member)))
                        .toList());
        for (int member = 0; member < results.size(); member++) {
            weights.set(member, moved(weights.get(member), results.get(member).numbers(), velocities[member]));
            trained.set(member, trained.get(member).plus(results.get(member).errors()));
        }
        taken += steps;
    }

    private static double[] moved(double[] start, double[] average, double[] velocity) {
        double[] moved = new double[start.length];
        for (int i = 0; i < moved.length; i++) {
            velocity[i] = MOMENTUM * velocity[i] + average[i] - start[i];
            moved[i] = average[i] + MOMENTUM * velocity[i];
        }
        return moved;
    }

    /** Gives, for each member, the errors of its batches and its new weights times the shard's share of its rows. */
    private record Round(ShardLayout layout, StagePlan plan, int from, int steps, List<double[]> start)
            implements Shards.Task<ShardedBatchRows.Shard, List<PassSums>> {
        @Override
        public List<PassSums> run(int index, ShardedBatchRows.Shard shard) {
            return IntStream.range(0, start.size())
                    .mapToObj(member -> train(index, shard, member))
                    .toList();
        }

        private PassSums train(int index, ShardedBatchRows.Shard shard, int member) {
            StagePlan.Member whole = plan.members().get(member);
            RowRange rows = layout.local(index, whole.train());
            if (rows.count() == 0) {
                return PassSums.NONE;
            }
            double share = (double) rows.count() / whole.train().count();
            long seed = new SplittableRandom(whole.seed() + index).nextLong();
            StagePlan own = plan.part(from, steps, List.of(new StagePlan.Member(rows, RowRange.NONE, seed)), (int)
                            Math.max(1, Math.round(share * plan.batchRows())))
                    .withRateTimes(LOCAL_RATE);
            try (Stage stage = shard.startStage(own, List.of(start.get(member)))) {
                stage.advance(steps);
                ErrorSums errors = stage.check().get(0).train();
                double[] result = stage.keptWeights().get(0);
                Vectors.scale(result, share);
                return new PassSums(errors, result);
            }
        }
    }

    @Override
    public List<Check> check() {
        if (wanted > taken) {
            runRound(wanted - taken);
        }
        List<Check> checks = new ArrayList<>();
        for (int member = 0; member < weights.size(); member++) {
            RowRange rows = plan.members().get(member).validation();
            ErrorSums validation = rows.count() == 0
                    ? ErrorSums.ZERO
                    : pass.run(plan.topology(), weights.get(member), null, rows, Dropout.NONE);
            checks.add(new Check(trained.set(member, ErrorSums.ZERO), validation));
            if (validation.loss() <= keptLosses[member]) {
                keptLosses[member] = validation.loss();
                kept.set(member, weights.get(member));
            }
        }
        return checks;
    }

    @Override
    public List<double[]> keptWeights() {
        return List.copyOf(kept);
    }

    @Override
    public void close() {
        pass.close();
    }
}
