package org.cascade4j.internal.train.growth;

import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.network.Topology;

/**
 * SDCC's λ, the factor on a descendant's score. Baluja and Fahlman leave its choice open. Under {@code lambda: auto} a descendant
 * pays for its further weights, so a layer that is wide beside all that came before it tends to widen further.
 */
final class DepthPenalty {
    /** On a sibling's weights over a descendant's. It was chosen on the paper's tasks. */
    private static final double POWER = 1.2;
    /** The paper's lowest. Below it, a task that needs depth would never get any. */
    private static final double LOWEST = 0.2;
    /** With many inputs a descendant's further weights hardly count, but its layer still does. */
    private static final double HIGHEST = 0.8;

    private DepthPenalty() {}

    /** For the next unit of a network. */
    static double lambda(Settings settings, Topology topology) {
        return settings.get(Setting.ALGORITHM) == Algorithm.SDCC
                ? settings.find(Setting.LAMBDA).orElseGet(() -> chosen(topology))
                : 1;
    }

    private static double chosen(Topology topology) {
        if (topology.hidden() == 0) {
            // The first unit makes a layer whichever half of the pool it is from.
            return 1;
        }
        double share =
                (double) (topology.siblingFanIn() + topology.outputs()) / (topology.units() + topology.outputs());
        return Math.max(LOWEST, Math.min(StrictMath.pow(share, POWER), HIGHEST));
    }
}
