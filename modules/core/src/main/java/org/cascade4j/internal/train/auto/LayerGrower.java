package org.cascade4j.internal.train.auto;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.cascade4j.Activation;
import org.cascade4j.Output;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.growth.Grower;
import org.cascade4j.internal.train.growth.GrowthProgress;
import org.cascade4j.internal.train.growth.GrowthState;
import org.cascade4j.internal.util.Vectors;

/**
 * Grows by layers of ReLU units, each of which sees all before it, and trains the whole network after each layer. The
 * members of an ensemble grow side by side, and a size is judged by their mean validation loss.
 */
public final class LayerGrower implements Grower {
    private static final int MIN_LAYER = 16;
    public static final int MAX_LAYER = 64;
    private static final double MIN_GAIN = 0.003;

    /** The gain that a layer needs beside boosted trees, which have learned much of what it would. */
    private static final double MIN_GAIN_BESIDE_TREES = 0.01;
    /** The same for a layer of the largest size. */
    private static final double MIN_WIDE_LAYER_GAIN = 0.03;

    private static final double BIAS_RANGE = 0.5;
    private static final double EMBEDDING_RANGE = 0.2;

    /** A network with no hidden unit needs this share of a stage's steps. */
    public static final double FIRST_STAGE_SHARE = 0.3;

    /** Its loss is convex, so it can take this many times the learning rate. */
    public static final double FIRST_STAGE_RATE = 3;

    /** The share of the learning rate at which a saved network goes on, so that it forgets less. */
    private static final double WARM_RATE = 0.3;

    /** Nothing is left to learn once the validation loss is this share of a constant's. */
    private static final double NEGLIGIBLE_SQUARED_ERROR = 1e-4;

    private static final double NEGLIGIBLE_LOG_LOSS = 0.02;

    private final Settings settings;
    private final StageRunner stages;
    private final Network start;

    /** Whether it goes on from a saved network, which has learned from rows that it no longer sees. */
    private final boolean warm;

    private final double constantLoss;

    /** Without a saved network, every member starts as {@code start}. */
    LayerGrower(Settings settings, StageRunner stages, Network start, double constantLoss, boolean warm) {
        this.settings = settings;
        this.stages = stages;
        this.start = start;
        this.warm = warm;
        this.constantLoss = constantLoss;
    }

    @Override
    public GrowthState first(Topology topology, RandomGenerator random) {
        List<Network> members = new ArrayList<>();
        for (int member = 0; member < settings.get(Setting.MEMBERS); member++) {
            double[] weights = start.weights();
            for (int i = topology.connections(); i < weights.length; i++) {
                weights[i] = random.nextDouble(-EMBEDDING_RANGE, EMBEDDING_RANGE);
            }
            members.add(start.withWeights(weights));
        }
        return train(members, settings.get(Setting.MAX_UNITS) == 0 ? 1 : FIRST_STAGE_SHARE, FIRST_STAGE_RATE, random);
    }

    @Override
    public GrowthState retrain(Network saved, RandomGenerator random) {
        return train(
                IntStream.range(0, settings.get(Setting.MEMBERS))
                        .mapToObj(member -> saved.member(member % saved.members()))
                        .toList(),
                1,
                WARM_RATE,
                random);
    }

    @Override
    public GrowthState next(GrowthState current, RandomGenerator random) {
        int hidden = current.network().topology().hidden();
        int size = Math.min(Math.max(MIN_LAYER, Math.min(hidden, MAX_LAYER)), settings.get(Setting.MAX_UNITS) - hidden);
        List<Network> members = new ArrayList<>();
        for (int member = 0; member < current.network().members(); member++) {
            members.add(withLayer(current.network().member(member), size, Activation.RELU, random));
        }
        return train(members, 1, warm ? WARM_RATE : 1, random);
    }

    /** A gain too small to repay a layer's time does not count. A tiny table's validation says too little to stop on. */
    @Override
    public boolean hasStalled(GrowthProgress progress, int patience) {

        SortedMap<Integer, Double> lossBySize = new TreeMap<>();
        progress.learningCurve()
                .forEach(
                        step -> lossBySize.merge(step.hiddenUnits(), requireNonNull(step.validationLoss()), Math::min));
        return stalledLayers(lossBySize, settings.get(Setting.RULE_TREES) > 0) >= patience;
    }

    /** The layers since the last that gained enough. */
    static int stalledLayers(SortedMap<Integer, Double> lossBySize, boolean besideTrees) {
        double best = Double.POSITIVE_INFINITY;
        int stalled = 0;
        int before = 0;
        for (Map.Entry<Integer, Double> size : lossBySize.entrySet()) {
            boolean wide = besideTrees && before > 0 && size.getKey() - before == MAX_LAYER;
            double minGain = wide ? MIN_WIDE_LAYER_GAIN : besideTrees ? MIN_GAIN_BESIDE_TREES : MIN_GAIN;
            boolean gained = size.getValue() < (1 - minGain) * best;
            stalled = gained ? 0 : stalled + 1;
            best = Math.min(best, size.getValue());
            before = size.getKey();
        }
        return stalled;
    }

    /** The new units have no weight to the outputs yet, so the network's function is unchanged. */
    public static Network withLayer(Network network, int size, Activation activation, RandomGenerator random) {
        int fanIn = network.topology().units();
        double[] incoming = Vectors.uniform(size * fanIn, Math.sqrt(3.0 / fanIn), random);
        for (int unit = 0; unit < size; unit++) {
            incoming[unit * fanIn] = random.nextDouble(-BIAS_RANGE, BIAS_RANGE);
        }
        return network.withLayer(incoming, activation);
    }

    private GrowthState train(List<Network> members, double stepShare, double rateShare, RandomGenerator random) {
        StageRunner.Outcome outcome = stages.grow(Network.ensemble(members), stepShare, rateShare, random);
        Output output = outcome.network().output();
        boolean learned = (output == Output.LOGISTIC || output == Output.SOFTMAX)
                ? outcome.worstError() < 0.5 && outcome.validationLoss() < NEGLIGIBLE_LOG_LOSS * constantLoss
                : outcome.validationLoss() < NEGLIGIBLE_SQUARED_ERROR * constantLoss;
        return new GrowthState(
                outcome.network(),
                outcome.trainError(),
                outcome.validationError(),
                outcome.validationLoss(),
                null,
                learned && settings.get(Setting.UNIT_PATIENCE) > 0,
                Map.of());
    }
}
