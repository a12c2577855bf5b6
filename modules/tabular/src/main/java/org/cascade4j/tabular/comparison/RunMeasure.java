package org.cascade4j.tabular.comparison;

/** What is recorded of each run. Errors are those of its test rows. Its name in lower case is its key in JSON. */
public enum RunMeasure {
    /** Baluja and Fahlman's: the sigmoid outputs that are within the score threshold of their targets. */
    PERCENT_CORRECT("% correct"),
    /** 100 times the error rate. */
    ERROR_PERCENT("error %"),
    /** The log loss. */
    LOG_LOSS("log loss"),
    /** The area under the ROC curve. */
    AUC("AUC"),
    /** 100 times the mean squared error. */
    SQUARED_ERROR_PERCENT("squared error %"),
    /** 100 times the fraction of variance unexplained. */
    FVU_PERCENT("FVU %"),
    /** The root of the mean squared error. */
    RMSE("RMSE"),
    /** The mean absolute error. */
    MAE("MAE"),
    /** The mean Poisson deviance, under that loss. */
    POISSON_DEVIANCE("Poisson deviance"),
    /** The mean Tweedie deviance, under that loss. */
    TWEEDIE_DEVIANCE("Tweedie deviance"),
    /** The mean pinball loss, under a quantile loss. */
    PINBALL_LOSS("pinball loss"),
    /** The hidden units of one member. */
    HIDDEN_UNITS("units"),
    /** The hidden layers of one member. */
    LAYERS("layers"),
    /** The weights of one member. */
    CONNECTIONS("connections"),
    /** Multiplications by a weight in the whole run. */
    CONNECTION_CROSSINGS("crossings"),
    /** Passes over the training rows in the whole run. */
    EPOCHS("epochs"),
    /** 100 for a run that passed its victory test, and 0 for one that did not. */
    VICTORY_PERCENT("% won"),
    /** The time of training, on one thread. */
    SECONDS("seconds");

    private final String title;

    RunMeasure(String title) {
        this.title = title;
    }

    /** Returns its name in a table. */
    public String title() {
        return title;
    }
}
