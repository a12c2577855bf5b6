package org.cascade4j.internal.train.interval;

import java.util.List;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.Cascade;

/**
 * Rows, each with a prediction that was made without training on it.
 *
 * @param predictions as the model gives them, one for each row
 * @param models for each row, the model that predicted it
 * @param outOfFold whether they are training rows, each predicted by the part of the ensemble that held it out, rather
 *     than rows set apart. The whole ensemble usually does a little better than its parts.
 * @param learnedAfterwards whether the model went on to train on these rows, so that it flatters itself on them
 * @param afresh whether the predictions are those of a run without the initial model, which may have learned the rows
 */
public record HeldOut(
        Dataset rows,
        List<double[]> predictions,
        List<Cascade> models,
        boolean outOfFold,
        boolean learnedAfterwards,
        boolean afresh) {
    public HeldOut madeAfresh() {
        return new HeldOut(rows, predictions, models, outOfFold, learnedAfterwards, true);
    }
}
