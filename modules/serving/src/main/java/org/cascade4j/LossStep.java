package org.cascade4j;

import org.jspecify.annotations.Nullable;

/**
 * One point of a learning curve.
 *
 * @param step the updates of the weights since the run began
 * @param hiddenUnits the size of the network being trained
 * @param measure the name of the loss, such as {@code log loss} or {@code RMSE}, which is in the target's own units
 * @param trainLoss on the training rows; for auto, on the batches since the last check, with dropout
 * @param validationLoss on the validation rows, or null if there are none
 * @param unitScore the score with which the newest unit won its pool of candidates, or null if there was no pool
 */
public record LossStep(
        long step,
        int hiddenUnits,
        String measure,
        double trainLoss,
        @Nullable Double validationLoss,
        @Nullable Double unitScore) {}
