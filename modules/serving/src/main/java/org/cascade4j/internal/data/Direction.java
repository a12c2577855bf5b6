package org.cascade4j.internal.data;

/** The way that a prediction may move when one number rises and the others stay as they are. */
public enum Direction {
    /** Either way. */
    FREE(0),
    /** It never falls. */
    INCREASING(1),
    /** It never rises. */
    DECREASING(-1);

    private final int sign;

    Direction(int sign) {
        this.sign = sign;
    }

    /** 1 or -1, and 0 if it is free. */
    public int sign() {
        return sign;
    }

    public boolean isConstrained() {
        return this != FREE;
    }

    /** Whether the prediction may change by this much as the number rises. */
    public boolean allows(double change) {
        return sign * change >= 0;
    }
}
