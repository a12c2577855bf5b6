package org.cascade4j.internal.model.explain;

/** What a base and its contributions add up to. */
public enum ContributionScale {
    /** The predicted value, in the target's units. */
    VALUE,
    /** The natural logarithm of the predicted value. */
    LOG,
    /** The natural logarithm of the predicted value plus one, or plus the exposure if the model has one. */
    LOG1P,
    /** The log odds of one class against all the others. */
    LOG_ODDS
}
