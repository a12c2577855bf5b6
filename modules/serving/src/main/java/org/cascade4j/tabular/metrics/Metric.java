package org.cascade4j.tabular.metrics;

/** One figure of {@link Metrics}. Its name in lower case is its key in JSON. */
public enum Metric {
    /** The share of the rows whose predicted class is wrong, from 0 to 1. */
    ERROR_RATE("error rate"),
    /** The mean of minus the natural log of the actual class's probability. */
    LOG_LOSS("log loss"),
    /** The area under the ROC curve; for more than two classes, the mean of each against the rest. */
    AUC("AUC"),
    /** The area under the precision-recall curve, as average precision; averaged over classes as {@link #AUC} is. */
    PR_AUC("PR-AUC"),
    /** The mean squared error of the positive class's probability; for more than two classes, summed over them. */
    BRIER("Brier"),
    /** The expected calibration error: the mean gap between predicted and observed in {@link Metrics#calibration}. */
    CALIBRATION_ERROR("calibration error"),
    /** The mean Poisson deviance, for a model trained with that loss. */
    POISSON_DEVIANCE("Poisson deviance"),
    /** The mean Tweedie deviance, for a model trained with that loss. */
    TWEEDIE_DEVIANCE("Tweedie deviance"),
    /** The mean pinball loss, for a model of a quantile. */
    PINBALL_LOSS("pinball loss"),
    /** The root of the mean squared error, in the target's units. */
    RMSE("RMSE"),
    /** The mean absolute error, in the target's units. */
    MAE("MAE"),
    /** The fraction of variance unexplained. */
    FVU("FVU"),
    /** The coefficient of determination, 1 - FVU. */
    R2("R²"),
    /** 100 times the mean squared error: Proben1's measure, for targets whose range is 1. */
    SQUARED_ERROR_PERCENT("squared error %"),
    /** The share of the rows whose value is within its interval, where intervals were asked for. */
    COVERAGE("coverage"),
    /** The mean width of those intervals, in the target's units. */
    INTERVAL_WIDTH("interval width");

    private final String title;

    Metric(String title) {
        this.title = title;
    }

    /** Returns its name in a table's heading. */
    public String title() {
        return title;
    }
}
