package org.cascade4j;

/** The function of the output units, each with the loss that it is trained on. */
public enum Output {
    /** The sum itself, with half the squared error. */
    LINEAR,
    /** The papers' sigmoid, from -0.5 to 0.5, with half the squared error. */
    SIGMOID,
    /** The logistic function, from 0 to 1, with each output's cross-entropy. */
    LOGISTIC,
    /** Softmax across the outputs, with cross-entropy. */
    SOFTMAX
}
