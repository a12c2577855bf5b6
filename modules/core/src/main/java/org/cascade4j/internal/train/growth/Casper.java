package org.cascade4j.internal.train.growth;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.cascade4j.Activation;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;

/** Casper, and aCasper as in section 3 of Treadgold and Gedeon's paper on adaptive regularisation. */
public final class Casper implements Grower {
    private static final String ALPHA = "alpha";
    private static final double FIRST_WEIGHTS = 0.7;
    private static final double NEW_WEIGHTS = 0.1;

    private final Settings settings;
    private final Stages stages;

    public Casper(Settings settings, Stages stages) {
        this.settings = settings;
        this.stages = stages;
    }

    @Override
    public GrowthState first(Topology topology, RandomGenerator random) {
        double[] weights = Vectors.uniform(topology.connections(), FIRST_WEIGHTS, random);
        GrowthState size = stages.train(new Network(topology, settings.get(Setting.OUTPUT), weights), 0, random);
        return adaptive() ? carrying(size, settings.get(Setting.ALPHA)) : size;
    }

    @Override
    public GrowthState retrain(Network saved, RandomGenerator random) {
        GrowthState size = stages.train(saved, settings.get(Setting.ALPHA), random);
        return adaptive() ? carrying(size, settings.get(Setting.ALPHA)) : size;
    }

    @Override
    public GrowthState next(GrowthState current, RandomGenerator random) {
        Topology topology = current.network().topology();
        List<Activation> kinds = List.copyOf(settings.get(Setting.ACTIVATIONS));
        Network inserted = current.network()
                .withUnit(
                        Vectors.uniform(topology.units(), NEW_WEIGHTS, random),
                        Vectors.uniform(topology.outputs(), NEW_WEIGHTS, random),
                        kinds.get(topology.hidden() % kinds.size()));
        if (!adaptive()) {
            return stages.train(inserted, settings.get(Setting.ALPHA), random);
        }

        int alpha = (int) current.carried(ALPHA)[0];
        GrowthState first = stages.train(inserted, alpha, random);
        boolean distorted = error(first) > error(current);
        GrowthState second = stages.train(distorted ? inserted : first.network(), alpha + 1, random);
        GrowthState best = error(second) < error(first) ? second : first;
        if (error(second) <= error(first)) {
            GrowthState third = stages.train(second.network(), alpha + 2, random);
            if (error(third) < error(best)) {
                return carrying(third, alpha + 1);
            }
        }
        return carrying(best, alpha - 1);
    }

    private boolean adaptive() {
        return settings.get(Setting.ALGORITHM) == Algorithm.ACASPER;
    }

    private static double error(GrowthState size) {
        return requireNonNull(size.validationLoss());
    }

    /** The size, with the α for the next unit held within its limits. */
    private static GrowthState carrying(GrowthState size, int alpha) {
        Map<String, double[]> carry = Map.of(ALPHA, new double[] {Math.max(1, Math.min(alpha, 4))});
        return new GrowthState(
                size.network(),
                size.trainError(),
                size.validationError(),
                size.validationLoss(),
                size.decay(),
                false,
                carry);
    }
}
