package org.cascade4j.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Engine;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Names;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.BatchRows;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.Stage;
import org.cascade4j.spi.engine.StagePlan;
import org.cascade4j.spi.engine.Workload;

/**
 * A little of one kind of training, from seeded weights, to compare an engine with another or to time it.
 *
 * @param topology for candidates, its hidden units are the pool
 */
public record EngineVerifier(Workload.Kind kind, Topology topology, Rows rows, Objective objective) {
    /**
     * Relative to the reference's norm. They lie far above rounding, which can switch a ReLU unit in a row or turn the
     * sign of a tiny step, and far below what a fault in indexing or synchronisation does.
     */
    private static final double LOSS_TOLERANCE = 5e-3;

    private static final double GRADIENT_TOLERANCE = 0.05;
    private static final double STEP_TOLERANCE = 0.25;

    private static final int LAYER = 16;
    private static final int MAX_BATCH_ROWS = 2048;

    /** On a GPU the first step is launched, the second captured, and the third replayed. */
    private static final int STEPS = 3;

    private static final int TIMED_STEPS = 10;
    private static final int TIMED_ROUNDS = 3;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    private record Result(String name, double[] values, double tolerance) {}

    /**
     * How an engine's results compared.
     *
     * @param difference the largest, relative to the norm of the reference's result
     * @param failure says what differed, if any difference is more than rounding
     */
    public record Comparison(double difference, Optional<String> failure) {}

    /** The passes that a job will make, on some of its rows. */
    static EngineVerifier before(Workload job, Rows sample, Objective objective) {
        Activation activation = job.kind() == Workload.Kind.STAGES ? Activation.RELU : Activation.SIGMOID;
        return new EngineVerifier(
                job.kind(), job.start().withLayer(LAYER, activation).withLayer(LAYER, activation), sample, objective);
    }

    /** Compares an engine with the cpu engine, or with the nd4j engine if it is that one or that one cannot run. */
    public Comparison compare(Engine engine, EngineOptions options) {
        Engine reference =
                engine == Engine.CPU || Engines.whyUnavailable(Engine.CPU).isPresent() ? Engine.ND4J : Engine.CPU;
        List<Result> expected = results(reference, options);
        List<Result> actual = results(engine, options);
        double largest = 0;
        for (int i = 0; i < expected.size(); i++) {
            Result wanted = expected.get(i);
            double difference = difference(actual.get(i).values(), wanted.values());
            if (!(difference <= wanted.tolerance())) {
                return new Comparison(
                        difference,
                        Optional.of("its " + wanted.name() + " on " + rows.size() + " rows "
                                + (Double.isFinite(difference)
                                        ? String.format(Locale.ROOT, "is %.1f%% off", 100 * difference)
                                        : "is not a number, unlike")
                                + " the " + Names.of(reference) + " engine's"));
            }
            largest = Math.max(largest, difference);
        }
        return new Comparison(largest, Optional.empty());
    }

    /** Zero if the rows overflow on the reference too, which training will report. */
    private static double difference(double[] actual, double[] expected) {
        double[] errors = new double[actual.length];
        Arrays.setAll(errors, i -> actual[i] - expected[i]);
        return Vectors.allFinite(expected) ? norm(errors) / Math.max(norm(expected), Float.MIN_NORMAL) : 0;
    }

    private static double norm(double[] values) {
        return Math.sqrt(Vectors.dot(values, 0, values, values.length));
    }

    private List<Result> results(Engine engine, EngineOptions options) {
        if (kind == Workload.Kind.CANDIDATES) {
            try (Passes passes = Engines.open(engine, rows, objective, options)) {
                return candidates(passes);
            }
        }
        try (BatchRows loaded = Engines.openBatches(engine, rows, objective, options)) {
            return kind == Workload.Kind.STAGES ? stage(loaded) : network(loaded, Dropout.NONE);
        }
    }

    private List<Result> network(BatchRows loaded, Dropout dropout) {
        double[] gradient = new double[topology.parameters()];
        try (BatchPass pass = loaded.newPass(1)) {
            ErrorSums errors = pass.run(topology, weights(gradient.length, 0), gradient, allRows(), dropout);
            return lossAndGradient(errors.loss(), gradient);
        }
    }

    private RowRange allRows() {
        return new RowRange(0, rows.size());
    }

    private static List<Result> lossAndGradient(double loss, double[] gradient) {
        return List.of(
                new Result("loss", new double[] {loss}, LOSS_TOLERANCE),
                new Result("gradient", gradient, GRADIENT_TOLERANCE));
    }

    private List<Result> candidates(Passes passes) {
        Candidates pool = preparePool(passes);
        double[] gradient = new double[topology.outputs() * (2 + topology.inputs())];
        double loss = passes.outputs(weights(gradient.length, 0), gradient).loss();
        passes.candidates(pool);
        List<Result> results = new ArrayList<>(lossAndGradient(loss, gradient));
        results.add(new Result("correlation", pool.correlations(), GRADIENT_TOLERANCE));
        results.add(new Result("candidates' gradient", pool.gradient(), GRADIENT_TOLERANCE));
        return results;
    }

    /** Installs one unit, and keeps a residual. */
    private Candidates preparePool(Passes passes) {
        int sources = 2 + topology.inputs();
        passes.install(weights(sources - 1, 1), Activation.SIGMOID);
        passes.keepResidual(weights(topology.outputs() * sources, 0), false);
        Candidates pool = new Candidates(
                topology.activations(), weights(topology.hidden() * sources, 2), topology.outputs(), false);
        System.arraycopy(weights(pool.factors().length, 3), 0, pool.factors(), 0, pool.factors().length);
        return pool;
    }

    private List<Result> stage(BatchRows loaded) {
        StagePlan plan = plan(STEPS);
        List<double[]> start = startingWeights();
        List<Result> results = new ArrayList<>(network(loaded, plan.dropout(0, 0)));
        try (Stage stage = loaded.startStage(plan, start, 1)) {
            stage.advance(STEPS);
            double[] losses = stage.check().stream()
                    .mapToDouble(
                            check -> check.train().loss() + check.validation().loss())
                    .toArray();
            List<double[]> end = stage.keptWeights();
            results.add(new Result("loss over some steps", losses, LOSS_TOLERANCE));
            results.add(moved("step of the hidden layers", start, end, 0, topology.outputOffset()));
            results.add(moved("step of the outputs", start, end, topology.outputOffset(), topology.parameters()));
        }
        return results;
    }

    private static Result moved(String name, List<double[]> start, List<double[]> end, int from, int to) {
        double[] steps = IntStream.range(0, start.size())
                .boxed()
                .flatMapToDouble(
                        member -> IntStream.range(from, to).mapToDouble(i -> end.get(member)[i] - start.get(member)[i]))
                .toArray();
        return new Result(name, steps, STEP_TOLERANCE);
    }

    /** Two members, each of which holds out a quarter of the rows. */
    private StagePlan plan(int steps) {
        int held = Math.min(rows.size() / 4, MAX_BATCH_ROWS);
        List<StagePlan.Member> members = IntStream.range(0, 2)
                .mapToObj(member -> new StagePlan.Member(
                        new RowRange((member + 1) * held, rows.size() - held),
                        new RowRange(member * held, held),
                        member))
                .toList();
        return new StagePlan(
                topology,
                members,
                steps,
                Math.min(rows.size() / 3 + 1, MAX_BATCH_ROWS),
                0.1,
                new StagePlan.Rates(0.01, 1, 1, 0.1, 0.01));
    }

    private List<double[]> startingWeights() {
        return List.of(weights(topology.parameters(), 0), weights(topology.parameters(), 1));
    }

    private double[] weights(int count, int seed) {
        return Vectors.uniform(count, 1 / Math.sqrt(topology.units()), new SplittableRandom(seed));
    }

    /** The seconds of an epoch or, for stages, of a step of two members. */
    public double time(Engine engine, EngineOptions options) {
        if (kind == Workload.Kind.STAGES) {
            try (BatchRows loaded = Engines.openBatches(engine, rows, objective, options);
                    Stage stage =
                            loaded.startStage(plan(TIMED_ROUNDS * TIMED_STEPS), startingWeights(), options.threads())) {
                // Only a check waits for a device.
                return fastest(() -> {
                            stage.advance(TIMED_STEPS);
                            stage.check();
                        })
                        / TIMED_STEPS;
            }
        }
        if (kind == Workload.Kind.CANDIDATES) {
            try (Passes passes = Engines.open(engine, rows, objective, options)) {
                Candidates pool = preparePool(passes);
                return fastest(() -> passes.candidates(pool));
            }
        }
        try (BatchRows loaded = Engines.openBatches(engine, rows, objective, options);
                BatchPass pass = loaded.newPass(options.threads())) {
            double[] weights = weights(topology.parameters(), 0);
            return fastest(() -> pass.run(topology, weights, new double[weights.length], allRows(), Dropout.NONE));
        }
    }

    private static double fastest(Runnable round) {
        List<Long> nanos = new ArrayList<>();
        while (nanos.size() < TIMED_ROUNDS) {
            long start = System.nanoTime();
            round.run();
            nanos.add(System.nanoTime() - start);
        }
        return Collections.min(nanos) * 1e-9;
    }
}
