package org.cascade4j.internal.train.growth;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.optimise.UpdateRule;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.Candidates;

/**
 * The candidates for one new unit, as one weight matrix. Descendants come first; a sibling's weights from its own layer and from later ones are held at zero. What a candidate is trained for is the {@link Criterion}'s business.
 */
public final class CandidatePool {
    private final EngineRows train;
    private final int size;
    private final int descendants;
    private final int units;
    private final InstallOrder order;
    /** The layer that each candidate would join. */
    private final int[] layers;
    /** For each candidate, the units that it cannot see. */
    private final int[][] unseen;

    private final double lambda;
    private final UpdateRule rule;
    private final Candidates candidates;
    private final Criterion criterion;
    private int best;
    private double bestScore;

    /** A pool for a network whose units were installed in its own order. */
    public CandidatePool(EngineRows train, Topology topology, Settings settings, RandomGenerator random) {
        this(train, topology, InstallOrder.of(topology), settings, random);
    }

    /** Draws fresh weights, and runs the epoch that only scores them. The residual must have been kept. */
    CandidatePool(EngineRows train, Topology topology, InstallOrder order, Settings settings, RandomGenerator random) {
        Algorithm algorithm = settings.get(Setting.ALGORITHM);
        boolean siblings = algorithm == Algorithm.SDCC;
        this.train = train;
        size = settings.get(Setting.POOL);
        descendants = siblings ? (size + 1) / 2 : size;
        lambda = DepthPenalty.lambda(settings, topology);
        units = topology.units();
        this.order = order;
        double[] weights = Vectors.uniform(size * units, settings.get(Setting.WEIGHT_RANGE), random);
        layers = layers(topology.layers().size(), settings.get(Setting.ANY_LAYER), random);
        unseen = Arrays.stream(layers).mapToObj(order::hiddenFrom).toArray(int[][]::new);
        List<Activation> kinds = List.copyOf(settings.get(Setting.ACTIVATIONS));
        List<Activation> activations = new ArrayList<>(shared(kinds, descendants, topology.hidden()));
        activations.addAll(shared(kinds, size - descendants, topology.hidden()));
        boolean cascade2 = algorithm == Algorithm.CASCADE2;
        candidates =
                new Candidates(activations, weights, topology.outputs(), cascade2 || kinds.contains(Activation.RELU));
        criterion = cascade2
                ? new ErrorRemoved(candidates, settings, random)
                : new Correlation(candidates, train.weight(), Cascor.continuousTargets(settings) ? units : 1);
        rule = UpdateRules.of(
                settings,
                settings.get(Setting.CANDIDATE_EPSILON) / (train.weight() * units),
                settings.get(Setting.CANDIDATE_DECAY),
                new double[weights.length],
                new double[weights.length]);
        mask(weights);
        score();
    }

    /** Siblings join the deepest layer. If they may join any, every second one takes an earlier layer, in a random order. */
    private int[] layers(int depth, boolean anyLayer, RandomGenerator random) {
        int[] layers = new int[size];
        Arrays.setAll(layers, candidate -> candidate < descendants ? depth : Math.max(0, depth - 1));
        if (anyLayer && depth > 1) {
            int[] earlier = Vectors.permutation(depth - 1, random);
            for (int sibling = 1; descendants + sibling < size; sibling += 2) {
                layers[descendants + sibling] = earlier[sibling / 2 % earlier.length];
            }
        }
        return layers;
    }

    /** The functions of this many candidates, in equal shares. Which gets the odd ones turns with each unit grown. */
    private static List<Activation> shared(List<Activation> kinds, int count, int turn) {
        return IntStream.range(0, count)
                .mapToObj(index -> kinds.get((index + turn) % kinds.size()))
                .sorted()
                .toList();
    }

    /** Scores and updates every candidate, and returns the best score, after the penalty on descendants. */
    public double epoch() {
        double score = score();
        mask(candidates.gradient());
        rule.step(candidates.weights(), candidates.gradient());
        return score;
    }

    private double score() {
        train.passes().candidates(candidates);
        double highest = Double.NEGATIVE_INFINITY;
        for (int candidate = 0; candidate < size; candidate++) {
            double score = criterion.score(candidate) * (candidate < descendants ? lambda : 1);
            if (!Double.isFinite(score)) {
                throw EngineRows.diverged();
            } else if (score > highest) {
                highest = score;
                best = candidate;
            }
        }
        criterion.prepareNextPass();
        bestScore = highest;
        return highest;
    }

    /** That of the best candidate in the last epoch, after the penalty on descendants. */
    double bestScore() {
        return bestScore;
    }

    private void mask(double[] matrix) {
        for (int sibling = descendants; sibling < size; sibling++) {
            for (int unit : unseen[sibling]) {
                matrix[sibling * units + unit] = 0;
            }
        }
    }

    long connections() {
        return Arrays.stream(unseen).mapToLong(masked -> units - masked.length).sum();
    }

    /** The layer of the best candidate. */
    int bestLayer() {
        return layers[best];
    }

    /** The network with the best candidate as its newest unit. */
    Network addBestTo(Network network) {
        double[] incoming = Arrays.copyOfRange(candidates.weights(), best * units, (best + 1) * units);
        Vectors.scale(incoming, criterion.gain(best));
        return order.inserted(
                network,
                layers[best],
                new InstallOrder.Unit(incoming, candidates.activations().get(best)),
                criterion.outgoing(best));
    }
}
