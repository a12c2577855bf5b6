package org.cascade4j.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.Loss;
import org.cascade4j.Output;
import org.cascade4j.internal.data.ArrayRows;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BatchPass;
import org.cascade4j.spi.engine.Candidates;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.cascade4j.spi.engine.Passes;
import org.jspecify.annotations.Nullable;

/** Seeded random rows and weights of one shape. Every third row has a weight other than one. */
public record Sample(Rows rows, Objective objective) {
    public Sample(int count, int inputs, int outputs, Objective objective) {
        this(randomRows(count, inputs, outputs, objective.output()), objective);
    }

    /** Every output function, and every loss of linear outputs. */
    public static List<Objective> objectives() {
        return Stream.concat(
                        Arrays.stream(Output.values()).map(output -> new Objective(output, 0)),
                        Stream.of(Loss.ABSOLUTE, Loss.huber(0.7), Loss.POISSON, Loss.tweedie(1.3), Loss.quantile(0.8))
                                .map(loss -> new Objective(Output.LINEAR, 0, loss)))
                .toList();
    }

    private static Rows randomRows(int count, int inputs, int outputs, Output output) {
        SplittableRandom random = new SplittableRandom(count);
        double[][] x = new double[count][];
        double[][] t = new double[count][outputs];
        double[] weights = new double[count];
        for (int row = 0; row < count; row++) {
            x[row] = Vectors.uniform(inputs, 2 / Math.sqrt(inputs), random);
            t[row][random.nextInt(outputs)] = output == Output.LINEAR ? random.nextDouble(0.2, 3) : 1;
            weights[row] = row % 3 == 2 ? random.nextDouble(0.1, 3) : 1;
        }
        return new ArrayRows(x, t, weights);
    }

    double[] weights(int count) {
        return Vectors.uniform(count, 1, new SplittableRandom(count));
    }

    /** A pool of every function in turn, or of sigmoids without squares. */
    Candidates pool(int size, double[] weights, boolean mixed) {
        Candidates pool = new Candidates(activations(size, mixed), weights, rows.targets(), mixed);
        System.arraycopy(weights(size * rows.targets()), 0, pool.factors(), 0, size * rows.targets());
        Arrays.setAll(pool.curvatures(), candidate -> mixed ? 0.01 * (1 + candidate % 3) : 0);
        return pool;
    }

    private static List<Activation> activations(int count, boolean mixed) {
        return IntStream.range(0, count)
                .mapToObj(unit ->
                        List.of(Activation.values()).get(mixed ? (unit + 1) / 2 % Activation.values().length : 0))
                .toList();
    }

    static void install(Passes passes, Network network) {
        for (int unit = 0; unit < network.topology().hidden(); unit++) {
            passes.install(
                    network.weightsByUnit().get(unit),
                    network.topology().activations().get(unit));
        }
    }

    Network network(List<Integer> layers) {
        Topology topology = new Topology(
                rows.inputs(), layers, activations(layers.stream().reduce(0, Integer::sum), true), rows.targets());
        return new Network(topology, objective.output(), weights(topology.connections()));
    }

    /** The results of every one of the {@link Passes}, with enough units installed that the engine's arrays must grow twice. */
    public List<double[]> everyPass(Passes passes) {
        List<double[]> results = new ArrayList<>();
        Network network = network(List.of(4, 1, 5));
        install(passes, network);
        double[] gradient = new double[network.outputWeights().length];
        add(results, passes.outputs(network.outputWeights(), gradient), gradient);
        for (boolean mixed : new boolean[] {false, true}) {
            passes.keepResidual(network.outputWeights(), mixed);
            for (int size : new int[] {1, 37}) {
                Candidates pool = pool(size, weights(size * network.topology().units()), mixed);
                passes.candidates(pool);
                results.addAll(List.of(pool.correlations(), pool.gradient(), pool.squares()));
            }
        }
        return results;
    }

    /** The results of passes over all the rows, through networks with no, some and many units of every function. */
    public List<double[]> everyNetwork(BatchPass pass) {
        List<double[]> results = new ArrayList<>();
        for (List<Integer> layers : List.of(List.<Integer>of(), List.of(4, 1, 5), List.of(1, 1, 40))) {
            Network network = network(layers);
            double[] gradient = new double[network.topology().connections()];
            add(results, epoch(pass, network.topology(), network.weights(), gradient), gradient);
        }
        return results;
    }

    /** A pass over all the rows, as Casper makes it. */
    public ErrorSums epoch(BatchPass pass, Topology topology, double[] weights, double @Nullable [] gradient) {
        return pass.run(topology, weights, gradient, new RowRange(0, rows.size()), Dropout.NONE);
    }

    /** The summed squared error and the largest error of a network's predictions, which no engine computes. */
    double[] errors(Network network) {
        double squared = 0;
        double worst = 0;
        double[] x = new double[rows.inputs()];
        double[] t = new double[rows.targets()];
        for (int row = 0; row < rows.size(); row++) {
            rows.read(row, x, t);
            double[] y = network.forward(x);
            for (int o = 0; o < t.length; o++) {
                squared += rows.weight(row) * (y[o] - t[o]) * (y[o] - t[o]);
                worst = Math.max(worst, Math.abs(y[o] - t[o]));
            }
        }
        return new double[] {squared, worst};
    }

    private static void add(List<double[]> results, ErrorSums errors, double[] gradient) {
        results.add(new double[] {errors.loss(), errors.squared()});
        results.add(new double[] {errors.worst()});
        results.add(gradient);
    }
}
