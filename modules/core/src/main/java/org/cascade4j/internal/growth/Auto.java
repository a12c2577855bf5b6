package org.cascade4j.internal.growth;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import org.cascade4j.Activation;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.optimise.Muon;
import org.cascade4j.internal.optimise.UpdateRule;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.Passes;
import org.cascade4j.spi.engine.WorkerPool;
import org.cascade4j.spi.network.Network;
import org.cascade4j.spi.network.Topology;
import org.cascade4j.spi.network.Vectors;

/**
 * Grows by blocks of ReLU units, each a new layer that sees all before it, and trains the whole network after each
 * block. The members of an ensemble grow side by side, each on its own rows, and a size is judged by their mean
 * validation error. docs/auto.md gives the reasons.
 */
public final class Auto implements Grower {
    private static final int SMALLEST_BLOCK = 16;
    private static final int LARGEST_BLOCK = 64;
    private static final double BIAS_RANGE = 0.5;

    /** One member's rows. */
    public record Member(EngineRows train, EngineRows validation) {}

    private final Settings settings;
    private final List<Member> members;
    private final WorkerPool workerPool;
    private final WorkCounter work;

    /** The crew trains one member on each of its threads. */
    public Auto(Settings settings, List<Member> members, WorkerPool workerPool, WorkCounter work) {
        this.settings = settings;
        this.members = members;
        this.workerPool = workerPool;
        this.work = work;
    }

    @Override
    public GrowthState first(Topology topology, RandomGenerator random) {
        Network zeros = new Network(topology, settings.get(Setting.OUTPUT), new double[topology.connections()]);
        return trainAll((member, own) -> zeros, random);
    }

    @Override
    public GrowthState next(GrowthState current, RandomGenerator random) {
        int hidden = current.network().topology().hidden();
        int block = Math.min(
                Math.max(SMALLEST_BLOCK, Math.min(hidden, LARGEST_BLOCK)), settings.get(Setting.MAX_UNITS) - hidden);
        return trainAll((member, own) -> withBlock(current.network().member(member), block, own), random);
    }

    /** The new units have no weight to the outputs yet, so the network's function is unchanged. */
    private static Network withBlock(Network network, int block, RandomGenerator random) {
        int fanIn = network.topology().units();
        Network grown = network;
        for (int unit = 0; unit < block; unit++) {
            double[] incoming = Vectors.uniform(fanIn, Math.sqrt(3.0 / fanIn), random);
            incoming[0] = random.nextDouble(-BIAS_RANGE, BIAS_RANGE);
            grown = grown.withUnit(incoming, new double[network.topology().outputs()], Activation.RELU);
        }
        return grown;
    }

    private GrowthState trainAll(BiFunction<Integer, RandomGenerator, Network> start, RandomGenerator random) {
        long[] seeds = random.longs(members.size()).toArray();
        GrowthState[] sizes = new GrowthState[members.size()];
        workerPool.run(sizes.length, (thread, member) -> {
            RandomGenerator own = new SplittableRandom(seeds[member]);
            sizes[member] = train(start.apply(member, own), members.get(member), own);
        });
        return new GrowthState(
                Network.ensemble(Arrays.stream(sizes).map(GrowthState::network).toList()),
                Arrays.stream(sizes)
                        .mapToDouble(GrowthState::trainError)
                        .average()
                        .orElseThrow(),
                Arrays.stream(sizes)
                        .mapToDouble(size -> requireNonNull(size.validationError()))
                        .average()
                        .orElseThrow(),
                null,
                false,
                Map.of());
    }

    /** Trains for a fixed number of epochs, and keeps the weights of the best validation check. */
    private GrowthState train(Network network, Member member, RandomGenerator random) {
        Topology topology = network.topology();
        Passes passes = member.train().passes();
        int epochs = settings.get(Setting.MAX_EPOCHS);
        int interval = settings.get(Setting.CHECK_INTERVAL);
        double dropout = settings.get(Setting.DROPOUT);
        UpdateRule rule = new Muon(
                topology,
                new Muon.Schedule(epochs, settings.get(Setting.LEARNING_RATE), settings.get(Setting.SPARSITY)),
                passes::orthogonalise);
        double[] weights = network.weights();
        double[] gradient = new double[weights.length];
        double[] kept = weights;
        double keptError = Double.POSITIVE_INFINITY;
        boolean done = false;
        for (int epoch = 1; !done; epoch++) {
            EngineRows.finite(
                    passes.network(topology, weights, gradient, Dropout.draw(dropout, topology.hidden(), random)));
            rule.step(weights, gradient);
            work.epoch(2L * weights.length, member.train().rows());
            done = epoch == epochs || work.stopped();
            if (done || epoch % interval == 0) {
                double error = member.validation().measure(topology, weights);
                work.check(weights.length, member.validation().rows());
                if (error < keptError) {
                    kept = weights.clone();
                    keptError = error;
                }
            }
        }
        return new GrowthState(
                network.withWeights(kept), member.train().measure(topology, kept), keptError, null, false, Map.of());
    }
}
