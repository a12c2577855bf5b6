package org.cascade4j;

/** Training ran away instead of converging, so there is no model. */
public final class DivergedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** An exception with this message. */
    public DivergedException(String message) {
        super(message);
    }
}
