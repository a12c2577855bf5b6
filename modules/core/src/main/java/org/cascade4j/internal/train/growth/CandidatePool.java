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
 * The candidates for one new unit, as one weight matrix. Descendants come first; a sibling's weights from the deepest
 * layer are held at zero. What a candidate is trained for is the {@link Criterion}'s business.
 */
public final class CandidatePool {
    private final EngineRows train;
    private final int size;
    private final int descendants;
    private final int units;
    private final int siblingFanIn;
    private final double lambda;
    private final UpdateRule rule;
    private final Candidates candidates;
    private final Criterion criterion;
    private int best;
    private double bestScore;

    /** Draws fresh weights, and runs the epoch that only scores them. The residual must have been kept. */
    public CandidatePool(EngineRows train, Topology topology, Settings settings, RandomGenerator random) {
        Algorithm algorithm = settings.get(Setting.ALGORITHM);
        boolean siblings = algorithm == Algorithm.SDCC;
        this.train = train;
        size = settings.get(Setting.POOL);
        descendants = siblings ? (size + 1) / 2 : size;
        lambda = siblings ? settings.get(Setting.LAMBDA) : 1;
        units = topology.units();
        siblingFanIn = topology.siblingFanIn();
        double[] weights = Vectors.uniform(size * units, settings.get(Setting.WEIGHT_RANGE), random);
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
            Arrays.fill(matrix, sibling * units + siblingFanIn, (sibling + 1) * units, 0);
        }
    }

    long connections() {
        return (long) descendants * units + (long) (size - descendants) * siblingFanIn;
    }

    /** The network with the best candidate as its newest unit. */
    Network addBestTo(Network network) {
        double[] incoming = Arrays.copyOfRange(
                candidates.weights(), best * units, best * units + (best < descendants ? units : siblingFanIn));
        Vectors.scale(incoming, criterion.gain(best));
        return network.withUnit(
                incoming, criterion.outgoing(best), candidates.activations().get(best));
    }
}
