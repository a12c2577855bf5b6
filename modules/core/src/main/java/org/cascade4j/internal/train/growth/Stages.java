package org.cascade4j.internal.train.growth;

import java.util.random.RandomGenerator;
import org.cascade4j.internal.model.network.Network;

/** Trains a whole network for one of Casper's stages. */
public interface Stages {
    /** Trains at the decay λ = 10^-α. The result has a validation error and carries nothing. */
    GrowthState train(Network network, int alpha, RandomGenerator random);
}
