package org.cascade4j.tabular.internal.plan;

/** Whether the targets are classes or values. */
public enum TaskKind {
    CLASSIFICATION,
    REGRESSION
}
