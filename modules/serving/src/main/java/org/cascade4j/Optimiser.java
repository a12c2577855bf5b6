package org.cascade4j;

/** The update rule of Cascade-Correlation and SDCC. Casper always uses its own form of RPROP. */
public enum Optimiser {
    /** Fahlman's Quickprop, as in the papers. */
    QUICKPROP,
    /** Riedmiller and Braun's RPROP, which needs no learning rate. */
    RPROP
}
