package org.cascade4j.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.Activation;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;

/** A step of {@code auto} on a large table, with its dropout and its update: beside a large product, and on every processor. */
record StepCase(String name, Shape shape) implements SpeedCase {
    private static final List<Integer> LAYERS = List.of(16, 16, 32, 64, 64);
    private static final int BATCH_ROWS = 2048;
    private static final int STEPS = 30;

    @Override
    public List<Timing> run(int threads, Path data) throws IOException, InterruptedException {
        int processors = Runtime.getRuntime().availableProcessors();
        Topology topology = new Topology(
                shape.inputs(), LAYERS, Collections.nCopies(shape.units(), Activation.RELU), shape.outputs());
        try (BatchRows rows = Engines.openBatches(
                Engine.CPU,
                shape.data(),
                new Objective(Output.LOGISTIC, 0),
                new EngineOptions(Precision.FLOAT32, processors))) {
            return List.of(
                    Sgemm.beside(name, threads, steps(rows, topology, threads).warm(), multiplications(topology)),
                    Timing.of(
                            name,
                            processors,
                            steps(rows, topology, processors).warm(),
                            "one-thread",
                            steps(rows, topology, 1),
                            SAMPLES));
        }
    }

    /** Every weight is used forward and for its gradient, and those from hidden units also backward. The update counts as none. */
    private static double multiplications(Topology topology) {
        int fromInputs = (1 + topology.inputs()) * (topology.hidden() + topology.outputs());
        return (3.0 * topology.connections() - fromInputs) * BATCH_ROWS;
    }

    private Stopwatch steps(BatchRows rows, Topology topology, int threads) {
        StagePlan plan = new StagePlan(
                topology,
                List.of(new StagePlan.Member(new RowRange(0, shape.rows()), RowRange.NONE, 1)),
                1 + STEPS,
                BATCH_ROWS,
                0.07,
                new StagePlan.Rates(0.03, 0.5, 1, 0.1, 0.04));
        List<double[]> weights = List.of(Vectors.uniform(topology.parameters(), 0.1, new SplittableRandom(1)));
        return () -> {
            try (Stage stage = rows.startStage(plan, weights, threads)) {
                // The first step also allocates.
                stage.advance(1);
                return Stopwatch.time(() -> stage.advance(1), STEPS);
            }
        };
    }
}
