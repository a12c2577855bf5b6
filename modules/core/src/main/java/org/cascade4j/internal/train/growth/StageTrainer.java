package org.cascade4j.internal.train.growth;

import java.util.Map;
import java.util.random.RandomGenerator;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Network;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.train.optimise.Sarprop;
import org.cascade4j.internal.train.optimise.UpdateRule;
import org.cascade4j.spi.engine.ErrorSums;

/** Runs {@link Sarprop} epochs until the validation error stops falling. */
public final class StageTrainer implements Stages {
    private final Settings settings;
    private final NetworkRows train;
    private final NetworkRows validation;
    private final WorkCounter work;

    public StageTrainer(Settings settings, NetworkRows train, NetworkRows validation, WorkCounter work) {
        this.settings = settings;
        this.train = train;
        this.validation = validation;
        this.work = work;
    }

    @Override
    public GrowthState train(Network network, int alpha, RandomGenerator random) {
        Topology topology = network.topology();
        double decay = 1 / Math.pow(10, alpha);
        double[] weights = network.weights();
        double[] gradient = new double[weights.length];
        UpdateRule rule = new Sarprop(topology, decay, random);
        int interval = settings.get(Setting.CHECK_INTERVAL);
        int limit = settings.get(Setting.MAX_EPOCHS);
        double required = 1 - settings.get(Setting.STAGE_CHANGE);
        boolean keepBest = settings.get(Setting.KEEP_BEST_CHECK);

        double[] kept = weights;
        double keptError = Double.POSITIVE_INFINITY;
        ErrorSums keptSums = ErrorSums.ZERO;
        double previous = Double.POSITIVE_INFINITY;
        boolean done = false;
        for (int epoch = 1; !done; epoch++) {
            ErrorSums trained = EngineRows.finite(train.run(topology, weights, gradient));
            rule.step(weights, gradient);
            work.epoch(2L * weights.length, train.rows());
            done = epoch == limit || work.stopped();
            if (done || epoch % interval == 0) {
                ErrorSums checked = validation.run(topology, weights, null);
                double error = validation.criterion(checked, settings);
                work.record(topology.hidden(), train.meanLoss(trained), validation.meanLoss(checked), null);
                work.check(weights.length, validation.rows());
                if (!keepBest || error < keptError) {
                    kept = weights.clone();
                    keptError = error;
                    keptSums = checked;
                }
                done |= error > required * previous;
                previous = error;
            }
        }
        // Only for the history, so it is left out of the cost that the paper counts.
        double trainError = train.meanError(train.run(topology, kept, null));
        return new GrowthState(
                network.withWeights(kept),
                trainError,
                validation.meanError(keptSums),
                keptError,
                decay,
                false,
                Map.of());
    }
}
