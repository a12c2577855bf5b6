package org.cascade4j;

/** The test on the training rows that ends Cascade-Correlation and SDCC. */
public enum Victory {
    /** No test. */
    NONE,
    /** No output is further than {@link Setting#SCORE_THRESHOLD} from its target. */
    BITS,
    /** The root mean squared error over the targets' deviation is at most {@link Setting#INDEX_THRESHOLD}. */
    INDEX
}
