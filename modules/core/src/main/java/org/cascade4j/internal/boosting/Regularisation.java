package org.cascade4j.internal.boosting;

/**
 * What keeps boosted trees from following noise.
 *
 * @param ridge what is added to each leaf's curvature
 * @param rowShare of the rows, that choose a tree's tests where one batch has them all
 * @param featureShare of the features, that a tree may test
 * @param gainNoise the deviation of what is added to each feature's best gain, in gains that chance alone gives
 */
public record Regularisation(double ridge, double rowShare, double featureShare, double gainNoise) {
    /** For one booster of a few shallow trees. */
    public static final Regularisation ALONE = new Regularisation(1, 0.85, 0.5, 1);

    /** For boosters that are averaged over folds, which takes out some of their noise. */
    public static final Regularisation AVERAGED = new Regularisation(0.3, 1, 0.75, 2);
}
