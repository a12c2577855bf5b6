package org.cascade4j;

/** The function of a hidden unit's summed input z. */
public enum Activation {
    /** The papers' 1/(1 + e^-z) - 0.5. */
    SIGMOID,
    /** e^-z². */
    GAUSSIAN,
    /** max(z, 0). */
    RELU,
    /** tanh z, from -1 to 1. */
    TANH
}
