package org.cascade4j.cuda.internal;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.BatchSample;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.GeneratedRows;
import org.cascade4j.internal.engine.common.NewtonSchulz;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Embedding;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;

/**
 * The GPU check's benchmark of one step of auto, update included. Each line that it prints has the members, whether TF32
 * was on, the Newton-Schulz iterations, and the median seconds. steps.py has the same network.
 */
public final class StepTimes {
    private static final Topology TOPOLOGY =
            BatchSample.network(184, List.of(new Embedding(1000, 16)), List.of(16, 16, 32, 64, 64), 1);
    private static final int BATCH_ROWS = 2048;
    private static final int ROUNDS = 6;

    private StepTimes() {}

    /** The arguments are the rows, and the steps between two waits for the card. */
    public static void main(String[] arguments) {
        int rows = Integer.parseInt(arguments[0]);
        int steps = Integer.parseInt(arguments[1]);
        for (boolean tf32 : new boolean[] {false, true}) {
            EngineOptions options =
                    new EngineOptions(Precision.FLOAT32, Runtime.getRuntime().availableProcessors(), tf32);
            try (BatchRows loaded = Engines.openBatches(
                    Engine.CUDA, new GeneratedRows(rows, TOPOLOGY), new Objective(Output.LINEAR, 0), options)) {
                for (int members : new int[] {1, 5}) {
                    System.out.println(members + " " + tf32 + " " + NewtonSchulz.STEPS + " "
                            + secondsPerStep(loaded, rows, members, steps));
                }
            }
        }
    }

    /** The first round captures the graph, and is left out. */
    private static double secondsPerStep(BatchRows loaded, int rows, int members, int steps) {
        StagePlan plan = new StagePlan(
                TOPOLOGY,
                IntStream.range(0, members)
                        .mapToObj(member -> new StagePlan.Member(new RowRange(0, rows), RowRange.NONE, member))
                        .toList(),
                ROUNDS * steps,
                BATCH_ROWS,
                0.1,
                new StagePlan.Rates(1e-3, 1, 1, 0.1, 0.01));
        List<double[]> weights = IntStream.range(0, members)
                .mapToObj(member -> Vectors.uniform(TOPOLOGY.parameters(), 0.1, new SplittableRandom(member)))
                .toList();
        double[] seconds = new double[ROUNDS];
        try (Stage stage = loaded.startStage(plan, weights, 1)) {
            for (int round = 0; round < ROUNDS; round++) {
                long start = System.nanoTime();
                stage.advance(steps);
                stage.check();
                seconds[round] = (System.nanoTime() - start) * 1e-9 / steps;
            }
        }
        Arrays.sort(seconds, 1, ROUNDS);
        return seconds[ROUNDS / 2];
    }
}
