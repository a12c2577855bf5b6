package org.cascade4j.internal.train.growth;

import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Topology;

/**
 * SDCC's λ, the factor on a descendant's score. Baluja and Fahlman leave its choice open. Under {@code lambda: auto} it falls with
 * the training error, so a new layer comes cheaply while most of the task is unlearned, and dearly for the last few rows. The two
 * bounds were chosen on their tasks.
 */
final class DepthPenalty {
    private static final double AT_FIRST_ERROR = 0.9;
    private static final double AT_NO_ERROR = 0.7;

    private DepthPenalty() {}

    /** For the next unit of a network, whose training error is this share of what it was when growth began. */
    static double lambda(Settings settings, Topology topology, double errorLeft) {
        if (settings.get(Setting.ALGORITHM) != Algorithm.SDCC) {
            return 1;
        }
        // The first unit makes a layer whichever half of the pool it is from.
        double chosen =
                topology.hidden() == 0 ? 1 : AT_NO_ERROR + (AT_FIRST_ERROR - AT_NO_ERROR) * Math.min(errorLeft, 1);
        return settings.find(Setting.LAMBDA).orElse(chosen);
    }
}
