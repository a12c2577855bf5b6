package org.cascade4j;

import org.jspecify.annotations.Nullable;

/**
 * The network at one size. Errors are mean squared errors of the outputs, on targets as scaled for training.
 *
 * @param hiddenUnits the number of hidden units
 * @param layers the number of hidden layers
 * @param connections the number of weights, biases included
 * @param epochs passes over the training rows since the run began
 * @param connectionCrossings multiplications by a weight, forward or backward, since the run began
 * @param trainError the error on the training rows
 * @param validationError the error on the validation rows, or null if there are none
 * @param decay the λ of the Casper stage whose weights were kept, or null for other algorithms
 */
public record GrowthStep(
        int hiddenUnits,
        int layers,
        int connections,
        long epochs,
        long connectionCrossings,
        double trainError,
        @Nullable Double validationError,
        @Nullable Double decay) {}
