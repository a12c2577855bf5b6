package org.cascade4j.spi.engine;

/** The iteration X ← (A + B·XXᵀ + C·(XXᵀ)²)·X, with the coefficients of Jordan and others' Muon (2024). */
public final class NewtonSchulz {
    public static final int STEPS = 5;
    public static final double A = 3.4445;
    public static final double B = -4.775;
    public static final double C = 2.0315;

    private NewtonSchulz() {}
}
