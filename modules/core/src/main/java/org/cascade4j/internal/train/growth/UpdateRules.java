package org.cascade4j.internal.train.growth;

import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.train.optimise.Quickprop;
import org.cascade4j.internal.train.optimise.Rprop;
import org.cascade4j.internal.train.optimise.UpdateRule;
import org.cascade4j.internal.util.Vectors;

/** The update rule that the settings choose for a Cascor phase. */
final class UpdateRules {
    private static final double FIRST_RPROP_STEP = 0.1;

    private UpdateRules() {}

    /** Quickprop works in the two arrays; RPROP starts afresh in every phase. */
    static UpdateRule of(Settings settings, double epsilon, double decay, double[] steps, double[] slopes) {
        return switch (settings.get(Setting.OPTIMISER)) {
            case QUICKPROP -> new Quickprop(epsilon, settings.get(Setting.MU), decay, steps, slopes);
            case RPROP -> rprop(steps.length, decay);
        };
    }

    static UpdateRule rprop(int weights, double decay) {
        return new Rprop(Vectors.filled(weights, FIRST_RPROP_STEP), decay, Rprop.Noise.NONE);
    }
}
