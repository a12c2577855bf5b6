package org.cascade4j.tabular;

/** What kind of thing a model predicts. */
public enum Task {
    CLASSIFICATION,
    REGRESSION
}
